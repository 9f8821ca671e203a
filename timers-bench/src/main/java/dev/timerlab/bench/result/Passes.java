package dev.timerlab.bench.result;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A matrix cell's figures besides its cost: those from its check, and a summary of its forks. The named accessors give 0
 * for a figure that has not been measured yet.
 */
public record Passes(Map<Metric, Double> figures) implements Serializable {
    public Passes {
        figures = Map.copyOf(figures);
    }

    /** Empty if it was not measured, as in a run that is older than the metric. */
    public Optional<Double> figure(Metric metric) {
        return Optional.ofNullable(figures.get(metric));
    }

    /** 1 for an exact subject, and otherwise its tick. */
    public long resolutionNs() {
        return (long) orZero(Metric.RESOLUTION_NS);
    }

    /** False if the subject declares that equal deadlines fire in any order. */
    public boolean ordersTies() {
        return orZero(Metric.UNORDERED_TIES) == 0;
    }

    public double allocBytesPerOp() {
        return orZero(Metric.ALLOC_BYTES_PER_OP);
    }

    public double retainedBytesPerTimer() {
        return orZero(Metric.RETAINED_BYTES_PER_TIMER);
    }

    public long maxTurnNs() {
        return (long) orZero(Metric.MAX_TURN_NS);
    }

    public long p999TurnNs() {
        return (long) orZero(Metric.P999_TURN_NS);
    }

    public double meanLatenessNs() {
        return orZero(Metric.MEAN_LATENESS_NS);
    }

    public long maxLatenessNs() {
        return (long) orZero(Metric.MAX_LATENESS_NS);
    }

    public double emptyWakeupsPerOp() {
        return orZero(Metric.EMPTY_WAKEUPS_PER_OP);
    }

    /** With the figures that come from forks brought up to date. */
    Passes summarizing(List<Fork> forks) {
        Map<Metric, Double> all = new HashMap<>(figures);
        for (Metric metric : Metric.values()) {
            List<Double> values =
                    forks.stream().flatMap(fork -> fork.figure(metric).stream()).toList();
            if (metric != Metric.NS_PER_OP && !values.isEmpty()) {
                all.put(metric, metric.summarize(values));
            }
        }
        return new Passes(all);
    }

    private double orZero(Metric metric) {
        return figures.getOrDefault(metric, 0.0);
    }
}
