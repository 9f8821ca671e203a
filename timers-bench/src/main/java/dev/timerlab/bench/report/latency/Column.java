package dev.timerlab.bench.report.latency;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.latency.result.Metric;
import dev.timerlab.bench.latency.result.Scenario;
import dev.timerlab.bench.result.Estimate;
import java.util.List;

/** A metric as a reader sees it. */
record Column(Metric metric, String title) {
    private static final Column MEDIAN = new Column(Metric.P50_NS, "Median");
    private static final Column P90 = new Column(Metric.P90_NS, "90th percentile");
    private static final Column P99 = new Column(Metric.P99_NS, "99th percentile");
    private static final Column P999 = new Column(Metric.P999_NS, "99.9th percentile");
    private static final Column WORST = new Column(Metric.MAX_NS, "Worst");
    private static final Column PROCESS_CPU = new Column(Metric.PROCESS_CPU, "Process CPU");
    private static final Column TIMER_CPU = new Column(Metric.TIMER_CPU, "Timer CPU");
    private static final Column SERVER_CPU = new Column(Metric.TIMER_CPU, "Server CPU");
    private static final Column WAKEUPS = new Column(Metric.TIMER_WAKEUPS_PER_S, "Timer wake-ups a second");
    private static final Column ALL_WAKEUPS = new Column(Metric.PROCESS_WAKEUPS_PER_S, "Process wake-ups a second");
    private static final Column RATE = new Column(Metric.PAIRS_PER_S, "Pairs a second");

    /** Those of a scenario's table. The first is its headline. */
    static List<Column> tabled(Scenario scenario) {
        return switch (scenario.kind()) {
            case LATENESS ->
                List.of(
                        MEDIAN,
                        P90,
                        P99,
                        P999,
                        WORST,
                        new Column(Metric.EARLY_SHARE, "Early"),
                        PROCESS_CPU,
                        TIMER_CPU,
                        WAKEUPS);
            case IDLE -> List.of(TIMER_CPU, WAKEUPS, PROCESS_CPU, ALL_WAKEUPS);
            case RPC, OLDEST, NEWEST ->
                List.of(
                        RATE,
                        new Column(Metric.BACKLOG_NS, "Last backlog"),
                        PROCESS_CPU,
                        new Column(Metric.COLLECTIONS, "Collections"),
                        new Column(Metric.GC_SHARE, "Time paused"),
                        new Column(Metric.HOARDED, "Cancelled but held"));
            case ECHO ->
                List.of(
                        MEDIAN,
                        P90,
                        P99,
                        P999,
                        WORST,
                        SERVER_CPU,
                        new Column(Metric.TIMER_WAKEUPS_PER_S, "Server wake-ups a second"));
        };
    }

    /** The panels of each of a scenario's charts. */
    static List<List<Column>> charted(Scenario scenario) {
        return switch (scenario.kind()) {
            case LATENESS -> List.of(List.of(MEDIAN, P99), List.of(PROCESS_CPU, WAKEUPS));
            case IDLE -> List.of(List.of(TIMER_CPU, WAKEUPS));
            case RPC, OLDEST, NEWEST -> List.of(List.of(RATE));
            case ECHO -> List.of(List.of(MEDIAN, P99, SERVER_CPU));
        };
    }

    static Column headline(Scenario scenario) {
        return tabled(scenario).get(0);
    }

    boolean isTime() {
        return metric.name().endsWith("_NS");
    }

    boolean isCpu() {
        return metric == Metric.PROCESS_CPU || metric == Metric.TIMER_CPU;
    }

    String format(double value) {
        if (isTime()) {
            return Words.duration(value);
        }
        if (isCpu() || metric == Metric.EARLY_SHARE || metric == Metric.GC_SHARE) {
            return Words.rate(100 * value) + "%";
        }
        return value >= 1e5 ? Words.number(value / 1e6) + " M" : Words.number(value);
    }

    String withInterval(Estimate estimate) {
        return format(estimate.value())
                + (estimate.hasInterval()
                        ? " (" + format(estimate.low()) + " to " + format(estimate.high()) + ")"
                        : "");
    }
}
