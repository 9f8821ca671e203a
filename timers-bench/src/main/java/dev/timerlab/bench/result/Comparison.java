package dev.timerlab.bench.result;

import java.util.Locale;

/** A workload, a size and a collector: what a set of subjects share when their forks are interleaved. */
public record Comparison(String workload, int size, String gc) {
    /** The collector as a reader knows it, such as ZGC. */
    public String collector() {
        return switch (gc) {
            case "g1" -> "G1";
            case "g1-tenured" -> "G1 tenured";
            case "parallel" -> "Parallel";
            case "z" -> "ZGC";
            default -> gc;
        };
    }

    /** Such as "hold, 1,000 timers, G1". */
    public String label() {
        return String.format(Locale.ROOT, "%s, %,d timer%s, %s", workload, size, size == 1 ? "" : "s", collector());
    }
}
