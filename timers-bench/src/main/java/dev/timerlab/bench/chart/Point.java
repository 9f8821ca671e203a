package dev.timerlab.bench.chart;

/** A place, in the units of whatever holds it. */
public record Point(double x, double y) {}
