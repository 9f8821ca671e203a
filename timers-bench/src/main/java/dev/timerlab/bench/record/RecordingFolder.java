package dev.timerlab.bench.record;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folder that the agent writes. Each JVM keeps a marker file there while it records, adds its summary to {@code
 * services.txt} at the end, and stops when its marker is deleted.
 */
public record RecordingFolder(Path path) {
    static final String SUMMARY = "services.txt";

    private static final Pattern MARKER = Pattern.compile("\\.recording-(\\d{1,18})-.*");
    private static final Pattern TABLE_ROW = Pattern.compile("\\S+\\.csv .*");
    private static final Pattern NOT_RECORDED = Pattern.compile("Loaded, but not recorded: (.*)\\.");
    private static final Pattern WARNING = Pattern.compile("(?:Warning: |(?=Cannot hook|Only the first))(.*?)\\.?");
    private static final int BRIEF_ROWS = 20;

    /** Makes the folder, and refuses one that holds a recording. */
    public static RecordingFolder create(Path path) {
        RecordingFolder folder = new RecordingFolder(path.toAbsolutePath());
        if (folder.holdsRecording()) {
            throw new BadInputException(path + " holds a recording already; choose another folder for --out");
        }
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(path), ".timerlab-", ".tmp"));
        } catch (IOException e) {
            throw WholeFiles.cannotWrite(path, e);
        }
        return folder;
    }

    public boolean holdsRecording() {
        return Files.exists(path.resolve(SUMMARY)) || isUnfinished();
    }

    /** Says what the recording as a whole lacks. */
    public List<String> gaps() {
        return Stream.concat(
                        remarks(WARNING),
                        Stream.of("the recording was cut off, or is still being written")
                                .filter(gap -> isUnfinished()))
                .toList();
    }

    /** The frameworks with timers that were loaded, and that the agent does not record. */
    public List<String> notRecorded() {
        return remarks(NOT_RECORDED).toList();
    }

    boolean isUnfinished() {
        return !markers().isEmpty();
    }

    /** Tells whether a JVM that is alive has a marker. Only on Linux does a marker name its process. */
    boolean isBeingWritten() {
        return markers().stream()
                .map(marker -> Long.parseLong(
                        MARKER.matcher(String.valueOf(marker.getFileName())).replaceFirst("$1")))
                .anyMatch(pid -> pid > 0 && new TargetProcess(pid).isAlive());
    }

    /** Asks every agent to end its recording. */
    void stop() throws IOException {
        for (Path marker : markers()) {
            Files.deleteIfExists(marker);
        }
    }

    /** The summaries so far; empty if there is none. */
    String summary() {
        return Files.exists(path.resolve(SUMMARY)) ? WholeFiles.read(path.resolve(SUMMARY)) : "";
    }

    /** Some of the summaries, under a heading and cut down to a screen. */
    String announce(String summaries) {
        StringBuilder text = new StringBuilder(
                "timerlab: recorded in " + path.toUri().getPath().replaceFirst("/$", "") + "\n");
        int rows = 0;
        for (String line : summaries.lines().toList()) {
            if (!TABLE_ROW.matcher(line).matches() || ++rows <= BRIEF_ROWS) {
                text.append(Terminal.oneLine(line)).append('\n');
            }
        }
        return text + (rows > BRIEF_ROWS ? SUMMARY + " lists " + (rows - BRIEF_ROWS) + " more.\n" : "");
    }

    private Stream<String> remarks(Pattern form) {
        return summary()
                .lines()
                .map(form::matcher)
                .filter(Matcher::matches)
                .map(line -> line.group(1))
                .distinct();
    }

    private List<Path> markers() {
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file ->
                            MARKER.matcher(String.valueOf(file.getFileName())).matches())
                    .toList();
        } catch (IOException noFolder) {
            return List.of();
        }
    }
}
