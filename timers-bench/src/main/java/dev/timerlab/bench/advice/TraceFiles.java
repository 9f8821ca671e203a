package dev.timerlab.bench.advice;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the traces that {@code advise} is given, as files or as folders of recordings. */
final class TraceFiles {
    private static final Pattern RECORDING = Pattern.compile("(?i)[^.].*\\.csv(\\.gz|\\.zst)?");
    private static final int MOST_FILES = 10_000;

    private TraceFiles() {}

    /** A file that was named must be a trace. One that was found in a folder is passed over with a warning if it is not. */
    static List<SurveyedTrace> read(List<Path> paths, @Nullable String format, Consumer<String> warnings) {
        List<SurveyedTrace> traces = new ArrayList<>();
        for (Path path : paths.stream().distinct().toList()) {
            // Two folders of recordings have files of the same names.
            Function<Path, String> naming = file -> String.valueOf(paths.size() == 1 ? file.getFileName() : file);
            if (!Files.isDirectory(path)) {
                traces.add(read(naming.apply(path), path, format, warnings));
                continue;
            }
            int before = traces.size();
            for (Path file : list(path)) {
                try {
                    traces.add(read(naming.apply(file), file, format, warnings));
                } catch (BadInputException broken) {
                    warnings.accept(broken.getMessage() + "; this file is left out");
                }
            }
            if (traces.size() == before) {
                throw new BadInputException(path + " holds no trace with timers, named *.csv or *.csv.gz");
            }
        }
        return traces;
    }

    private static SurveyedTrace read(String name, Path file, @Nullable String format, Consumer<String> warnings) {
        Trace trace = Trace.load(file, format, warnings);
        Advisor.requireTimers(name, trace);
        return SurveyedTrace.of(name, trace);
    }

    private static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> files = entries.filter(file -> RECORDING
                            .matcher(String.valueOf(file.getFileName()))
                            .matches())
                    .filter(Files::isRegularFile)
                    .limit(MOST_FILES + 1)
                    .sorted()
                    .toList();
            if (files.size() > MOST_FILES) {
                throw new BadInputException(folder + " holds more than " + Units.count(MOST_FILES, "trace"));
            }
            return files;
        } catch (IOException problem) {
            throw new BadInputException("cannot read " + folder + ": " + WholeFiles.reason(problem), problem);
        }
    }
}
