package dev.timerlab.bench.report;

import dev.timerlab.bench.result.Ranking;

/** The two questions that a report answers, by how late a timer may fire. */
public enum Precision {
    /** Only subjects with a resolution of 1 ns. */
    EXACT(Ranking.EXACT_NS, "exact"),

    /** Wheels round a tick to a power of two, so a millisecond is taken as 2^20 ns. */
    MILLISECOND(Ranking.MILLISECOND_NS, "at 1 ms");

    private final long resolutionNs;
    private final String label;

    Precision(long resolutionNs, String label) {
        this.resolutionNs = resolutionNs;
        this.label = label;
    }

    long resolutionNs() {
        return resolutionNs;
    }

    String label() {
        return label;
    }

    /** The verdict among the subjects that are precise enough. */
    Verdict verdict(ComparisonResult comparison) {
        return new Verdict(comparison, comparison.ranking().within(resolutionNs));
    }
}
