package dev.timerlab.bench.result;

/** One subject in one comparison. */
public record Cell(String queue, Comparison comparison) {
    /** Such as "radix-wheel on hold, 1,000 timers, G1". */
    public String label() {
        return queue + " on " + comparison.label();
    }
}
