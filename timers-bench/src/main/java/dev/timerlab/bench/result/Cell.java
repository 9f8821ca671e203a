package dev.timerlab.bench.result;

/** One subject in one comparison. */
public record Cell(String queue, Comparison comparison) {}
