package dev.timerlab.bench.trace;

import dev.timerlab.bench.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The registry of trace formats. */
public final class TraceFormats {
    private static final List<TraceFormat> ALL = List.of(CsvRows.FORMAT, NginxRows.FORMAT, TwitterRows.FORMAT);

    private TraceFormats() {}

    public static List<String> names() {
        return ALL.stream().map(TraceFormat::name).toList();
    }

    static TraceFormat named(String name) {
        return first(format -> format.name().equalsIgnoreCase(name))
                .orElseThrow(() -> BadInputException.unknown("trace format", name, names()));
    }

    /** Goes by the file's first lines, and failing that by its name. */
    static TraceFormat detect(TraceText text) {
        List<String> head = text.head().lines().toList();
        String name = Compression.plainName(text.name());
        return first(format -> head.stream().anyMatch(format.recognises()))
                .or(() -> first(format -> format.extensions().stream().anyMatch(name::endsWith)))
                .orElseThrow(() -> text.fileProblem(
                        "cannot tell the trace's format; give --format with one of " + String.join(", ", names())));
    }

    private static Optional<TraceFormat> first(Predicate<TraceFormat> test) {
        return ALL.stream().filter(test).findFirst();
    }
}
