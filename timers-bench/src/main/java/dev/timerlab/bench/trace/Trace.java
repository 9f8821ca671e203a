package dev.timerlab.bench.trace;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A whole trace in primitive arrays, so that timing it involves no parsing. It has at least one row, times are
 * nanoseconds and never decrease, and timers are identified by number.
 *
 * <p>A number is reused at once after a cancel, but not until {@link #COARSEST_RESOLUTION} after a deadline: a wheel
 * that fires late still holds the timer until then.
 */
public final class Trace {
    /** The coarsest queue on which the numbers behave just as the file's names would; about 4 ms. */
    public static final long COARSEST_RESOLUTION = 1L << 22;

    private static final String BUNDLED_NGINX = "nginx-keepalive.log.gz";
    private static final Op[] OPS = Op.values();

    private final long[] times;
    private final byte[] ops;
    private final int[] numbers;
    private final long[] deadlines;
    private final int timers;
    private final int peakLive;

    Trace(long[] times, byte[] ops, int[] numbers, long[] deadlines, int timers, int peakLive) {
        this.times = times;
        this.ops = ops;
        this.numbers = numbers;
        this.deadlines = deadlines;
        this.timers = timers;
        this.peakLive = peakLive;
    }

    /**
     * Reads a file of up to 20 million rows or lines. Warnings go to standard error.
     *
     * @param format one of {@link TraceFormats#names}, or null to detect it
     * @throws dev.timerlab.bench.BadInputException if the file is broken or longer than that
     */
    public static Trace load(Path file, @Nullable String format) {
        return load(file, format, warning -> System.err.println("warning: " + warning));
    }

    /** As {@link #load(Path, String)}, with a receiver for the warnings about skipped or approximate rows. */
    public static Trace load(Path file, @Nullable String format, Consumer<String> warnings) {
        LoadLimit.DEFAULT.checkLines(file);
        return TraceReader.read(
                file, format, warnings, rows -> TraceBuilder.build(file.toString(), rows, LoadLimit.DEFAULT));
    }

    /** Reads the trace of a real nginx worker that comes with the tool. */
    public static Trace bundledNginx() {
        return bundled(BUNDLED_NGINX);
    }

    /** Reads a trace that comes with the tool, by its file's name. */
    public static Trace bundled(String name) {
        try (InputStream bytes = Objects.requireNonNull(Trace.class.getResourceAsStream(name))) {
            return TraceReader.read(
                    name, bytes, null, warning -> {}, rows -> TraceBuilder.build(name, rows, LoadLimit.DEFAULT));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int rows() {
        return times.length;
    }

    public long time(int row) {
        return times[row];
    }

    public Op op(int row) {
        return OPS[ops[row]];
    }

    /** The number of the row's timer; 0 for a poll. */
    public int timer(int row) {
        return numbers[row];
    }

    /** The deadline that the row sets; 0 for a cancel or a poll. */
    public long deadline(int row) {
        return deadlines[row];
    }

    /** Every timer's number is below this. */
    public int timers() {
        return timers;
    }

    /** Streams the rows again, with each timer named after its number. */
    public Rows asRows() {
        PrimitiveIterator.OfInt all = IntStream.range(0, rows()).iterator();
        return () -> {
            int row = all.hasNext() ? all.nextInt() : -1;
            return row < 0 ? null : new Row(time(row), op(row), "t" + timer(row), deadline(row));
        };
    }

    /** The most timers that an exact queue holds at once. */
    public int peakLive() {
        return peakLive;
    }
}
