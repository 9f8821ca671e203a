package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The registry of trace formats. */
public final class TraceFormats {
    /**
     * A kind of trace file.
     *
     * @param name what {@code --format} calls it
     * @param extensions the usual endings of a file's name, before any {@code .gz} or {@code .zst}
     * @param recognises whether a line near the start of a file shows that the file has this format
     * @param reader starts reading a file
     */
    record Format(
            String name,
            List<String> extensions,
            Predicate<String> recognises,
            Function<TraceText, FormatReader> reader) {}

    private static final List<Format> ALL = List.of(
            new Format(
                    "csv",
                    List.of(".csv", ".tsv"),
                    line -> CsvHeader.parse(line).isPresent(),
                    CsvTraceReader::open),
            new Format("nginx", List.of(".log"), NginxLogReader::isLogLine, NginxLogReader::new),
            new Format("twitter-cache", List.of(".sort"), TwitterLine::isRequest, TwitterTraceReader::new));

    private TraceFormats() {}

    public static List<String> names() {
        return ALL.stream().map(Format::name).toList();
    }

    static Format named(String name) {
        return first(format -> format.name().equalsIgnoreCase(name))
                .orElseThrow(() -> BadInputException.unknown("trace format", name, names()));
    }

    /** Detects the format from the file's first lines or, failing that, from its name. */
    static Format detect(TraceText text) {
        List<String> head = text.head().lines().toList();
        String name = Compression.plainName(text.name());
        return first(format -> head.stream().anyMatch(format.recognises()))
                .or(() -> first(format -> format.extensions().stream().anyMatch(name::endsWith)))
                .orElseThrow(() -> text.fileProblem(
                        "cannot tell the trace's format; give --format with one of " + String.join(", ", names())));
    }

    private static Optional<Format> first(Predicate<Format> test) {
        return ALL.stream().filter(test).findFirst();
    }
}
