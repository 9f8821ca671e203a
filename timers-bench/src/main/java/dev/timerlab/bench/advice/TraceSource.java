package dev.timerlab.bench.advice;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.trace.Rows;
import dev.timerlab.bench.trace.Trace;
import dev.timerlab.bench.trace.TraceReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A trace that can be read more than once. */
interface TraceSource {
    <T> T read(Function<Rows, T> reader);

    static TraceSource of(Trace trace) {
        return new TraceSource() {
            @Override
            public <T> T read(Function<Rows, T> reader) {
                return reader.apply(trace.asRows());
            }
        };
    }

    /** Only the first reading gives warnings. A pipe is first copied to a temporary file. */
    static TraceSource of(Path file, @Nullable String format, Consumer<String> warnings) {
        Path readable =
                Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file) ? copyOf(file) : file;
        return new TraceSource() {
            private boolean first = true;

            @Override
            public <T> T read(Function<Rows, T> reader) {
                Consumer<String> receiver = first ? warnings : warning -> {};
                first = false;
                return TraceReader.read(readable, file.toString(), format, receiver, reader);
            }
        };
    }

    /** Makes a file that is deleted when the tool ends. */
    static Path temporaryFile() throws IOException {
        Path file = Files.createTempFile("timerlab-", ".csv");
        file.toFile().deleteOnExit();
        return file;
    }

    private static Path copyOf(Path pipe) {
        try (InputStream in = new FileInputStream(pipe.toFile())) {
            Path copy = temporaryFile();
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return copy;
        } catch (IOException problem) {
            throw new BadInputException(
                    "cannot make a temporary copy of " + pipe + ": " + WholeFiles.reason(problem), problem);
        }
    }
}
