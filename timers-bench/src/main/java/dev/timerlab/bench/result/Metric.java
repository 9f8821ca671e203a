package dev.timerlab.bench.result;

import dev.timerlab.bench.Units;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * A number that is measured. None is negative. The files, the tables and the charts loop over these entries, so a new
 * metric needs only an entry here and the code that measures it.
 */
public enum Metric {
    NS_PER_OP("Time, ns per operation", Unit.NANOS_PER_OP, Source.MATRIX_FORK),
    ALLOC_BYTES_PER_OP("Bytes allocated per operation", Unit.BYTES, Source.MATRIX_FORK),
    /** 1 for an exact subject, and otherwise its tick. */
    RESOLUTION_NS("Resolution", Unit.DURATION, Source.MATRIX_CHECK),
    /** The container and its handles, without payloads, over the peak of live timers. */
    RETAINED_BYTES_PER_TIMER("Bytes retained per timer", Unit.BYTES, Source.MATRIX_CHECK),
    MAX_TURN_NS("Longest turn", Unit.DURATION, Source.MATRIX_FORK),
    P999_TURN_NS("99.9th-percentile turn", Unit.DURATION, Source.MATRIX_FORK),
    MEAN_LATENESS_NS("Mean lateness", Unit.DURATION, Source.MATRIX_CHECK),
    MAX_LATENESS_NS("Worst lateness", Unit.DURATION, Source.MATRIX_CHECK),
    /** Turns that the subject asked for and in which it fired nothing. */
    EMPTY_WAKEUPS_PER_OP("Empty wake-ups per operation", Unit.COUNT, Source.MATRIX_CHECK),
    CPU_NS_PER_OP("Process CPU, ns per operation", Unit.NANOS_PER_OP, Source.MATRIX_FORK),
    /** The longest of the turns that held a collection. Those turns are left out of the two other figures for turns. */
    GC_TURN_NS("Longest turn with a collection", Unit.DURATION, Source.MATRIX_FORK),

    /** 1 for an exact subject that declares that equal deadlines fire in any order. No other subject has this figure. */
    UNORDERED_TIES("Ties unordered", Unit.COUNT, Source.MATRIX_CHECK),

    /** The timers, requests or schedule-and-cancel pairs that were measured. */
    SAMPLES("Samples", Unit.COUNT, Source.LATENCY_FORK),
    /** This and the next four are of lateness, or of the round trip. */
    P50_NS("Median", Unit.DURATION, Source.LATENCY_FORK),
    P90_NS("90th percentile", Unit.DURATION, Source.LATENCY_FORK),
    P99_NS("99th percentile", Unit.DURATION, Source.LATENCY_FORK),
    P999_NS("99.9th percentile", Unit.DURATION, Source.LATENCY_FORK),
    MAX_NS("Worst", Unit.DURATION, Source.LATENCY_FORK),
    EARLY_SHARE("Fired early", Unit.SHARE, Source.LATENCY_FORK),
    PAIRS_PER_S("Pairs per second", Unit.THROUGHPUT, Source.LATENCY_FORK),
    /** From the last call until the timer had applied them all. */
    BACKLOG_NS("Last backlog", Unit.DURATION, Source.LATENCY_FORK),
    /** Cancelled timeouts that the timer still held at the end. */
    HOARDED("Cancelled but held", Unit.COUNT, Source.LATENCY_FORK),
    COLLECTIONS("Collections", Unit.COUNT, Source.ANY_FORK),
    GC_SHARE("Time paused", Unit.SHARE, Source.LATENCY_FORK),
    /** The whole process, including the threads that make the load. */
    PROCESS_CPU("Process CPU", Unit.CORES, Source.LATENCY_FORK),
    /** The threads that the subject started. */
    TIMER_CPU("Timer CPU", Unit.CORES, Source.LATENCY_FORK),
    PROCESS_WAKEUPS_PER_S("Process wake-ups per second", Unit.COUNT, Source.LATENCY_FORK),
    TIMER_WAKEUPS_PER_S("Timer wake-ups per second", Unit.COUNT, Source.LATENCY_FORK),

    /** The whole process, over the timers that were set and fired. */
    CPU_NS_PER_TIMER("Process CPU, ns per timer", Unit.NANOS_PER_OP, Source.LATENCY_FORK),

    /** The heap that a service and its timers hold. */
    HELD_BYTES("Bytes held", Unit.BYTES, Source.DROP_IN_FORK);

    /** What a metric counts. */
    public enum Unit {
        NANOS_PER_OP,
        DURATION,
        BYTES,
        COUNT,
        /** The only unit of which more is better. */
        THROUGHPUT,
        SHARE,
        CORES
    }

    /** Which JVMs measure a metric. */
    private enum Source {
        MATRIX_CHECK,
        MATRIX_FORK,
        LATENCY_FORK,
        ANY_FORK,
        DROP_IN_FORK
    }

    private final String title;
    private final Unit unit;
    private final Source source;

    Metric(String title, Unit unit, Source source) {
        this.title = title;
        this.unit = unit;
        this.source = source;
    }

    /** Those that a kind of run measures, in the order of its columns. */
    public static List<Metric> of(RunKind kind) {
        return switch (kind) {
            case MATRIX -> from(Source.MATRIX_CHECK, Source.MATRIX_FORK, Source.ANY_FORK);
            case LATENCY -> from(Source.LATENCY_FORK, Source.ANY_FORK);
            case DROP_IN -> List.of(PROCESS_CPU, P50_NS, P99_NS, HELD_BYTES);
        };
    }

    private static List<Metric> from(Source... sources) {
        return Stream.of(values())
                .filter(metric -> List.of(sources).contains(metric.source))
                .toList();
    }

    /** Those of {@link #of} that each fork gives. The others come from a cell's check. */
    static List<Metric> ofForks(RunKind kind) {
        return of(kind).stream()
                .filter(metric -> metric.source != Source.MATRIX_CHECK)
                .toList();
    }

    /** Its name in a CSV file. */
    public String column() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String title() {
        return title;
    }

    public Unit unit() {
        return unit;
    }

    public boolean higherIsBetter() {
        return unit == Unit.THROUGHPUT;
    }

    /** A value as it is written under {@link #title}. */
    public String format(double value) {
        return switch (unit) {
            case DURATION -> Units.duration(value);
            case SHARE, CORES -> Units.rate(100 * value) + "%";
            case COUNT, THROUGHPUT -> value >= 1e5 ? Units.number(value / 1e6) + " M" : Units.rate(value);
            case NANOS_PER_OP, BYTES -> Units.rate(value);
        };
    }

    /** Whether it is the worst that was seen, so that a cell's figure is the worst of its forks' and not their mean. */
    boolean isWorstCase() {
        return this == MAX_TURN_NS || this == GC_TURN_NS || this == MAX_NS;
    }

    /** A matrix cell's figure from its forks' figures. */
    double summarize(List<Double> forks) {
        double[] sorted = forks.stream().mapToDouble(value -> value).sorted().toArray();
        return switch (this) {
            case COLLECTIONS -> DoubleStream.of(sorted).sum();
            case CPU_NS_PER_OP -> Estimate.of(forks).value();
            default -> sorted[isWorstCase() ? sorted.length - 1 : sorted.length / 2];
        };
    }
}
