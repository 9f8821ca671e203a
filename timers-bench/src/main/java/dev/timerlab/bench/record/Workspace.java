package dev.timerlab.bench.record;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.FileUtils;

/**
 * A folder that both the tool and a running JVM can reach, in that JVM's own temporary folder. The agent's jar goes there.
 * So do the traces of a JVM that cannot write in the user's folder, as in a container, and they are copied out as they grow.
 */
final class Workspace implements AutoCloseable {
    private static final String TRACES = "traces";

    private final Path here;
    private final Path there;

    Workspace(TargetProcess process) {
        Path temporary = process.temporaryFolder();
        try {
            here = Files.createTempDirectory(process.reach(temporary), "timerlab-");
            there = temporary.resolve(String.valueOf(here.getFileName()));
            AgentJar.unpackTo(here.resolve(AgentJar.NAME));
            process.handOver(Files.createDirectory(here.resolve(TRACES)));
            process.handOver(here.resolve(AgentJar.NAME));
            process.handOver(here);
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot put the agent in " + temporary + ", the temporary folder of process " + process.pid() + ": "
                            + WholeFiles.reason(e),
                    e);
        }
    }

    /** Returns the JVM's name for a file of the workspace. */
    Path seenByJvm(String name) {
        return there.resolve(name);
    }

    Path seenByTool(String name) {
        return here.resolve(name);
    }

    Path tracesSeenByJvm() {
        return seenByJvm(TRACES);
    }

    RecordingFolder traces() {
        return new RecordingFolder(seenByTool(TRACES));
    }

    /** Appends what is new in each file to its copy. It follows no link, since the JVM's user may not be the tool's. */
    void copyTracesTo(Path out) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(seenByTool(TRACES), "{*.csv,services.txt}")) {
            for (Path file : files) {
                Path copy = out.resolve(String.valueOf(file.getFileName()));
                long copied = Files.exists(copy) ? Files.size(copy) : 0;
                if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Files.size(file) > copied) {
                    try (InputStream from = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS);
                            OutputStream to =
                                    Files.newOutputStream(copy, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
                        from.skipNBytes(copied);
                        from.transferTo(to);
                    }
                }
            }
        } catch (NoSuchFileException gone) {
            // The JVM has ended, and its folder can no longer be reached.
        }
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(here.toFile());
    }
}
