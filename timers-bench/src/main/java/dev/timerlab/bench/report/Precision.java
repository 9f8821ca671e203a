package dev.timerlab.bench.report;

/** The two questions that a report answers, by how late a timer may fire. */
public enum Precision {
    /** Only subjects with a resolution of 1 ns. */
    EXACT(1, "exact"),
    /** Wheels round a tick to a power of two, so a millisecond is taken as 2^20 ns. */
    MILLISECOND(1 << 20, "at 1 ms");

    private final long resolutionNs;
    private final String label;

    Precision(long resolutionNs, String label) {
        this.resolutionNs = resolutionNs;
        this.label = label;
    }

    String label() {
        return label;
    }

    boolean admits(Entry entry) {
        return entry.passes().resolutionNs() <= resolutionNs;
    }
}
