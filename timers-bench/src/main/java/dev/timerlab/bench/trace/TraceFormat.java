package dev.timerlab.bench.trace;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A kind of trace file.
 *
 * @param name what {@code --format} calls it
 * @param extensions the usual endings of a file's name, before any {@code .gz} or {@code .zst}
 * @param recognises whether a line near the start of a file gives this format away
 * @param reader starts reading a file
 */
record TraceFormat(
        String name, List<String> extensions, Predicate<String> recognises, Function<TraceText, Rows> reader) {}
