package dev.timerlab.bench.report;

/** A place, in the units of whatever holds it. */
record Point(double x, double y) {}
