package dev.timerlab.bench.result;

/** A workload, a size and a collector: what a set of subjects share when their forks are interleaved. */
public record Comparison(String workload, int size, String gc) {}
