package dev.timerlab.bench.workload;

import dev.timerlab.bench.subject.Subject;
import dev.timerlab.loop.VirtualClock;

/** Where a workload runs: an empty subject, and a clock at 0. */
public record Stage(Subject subject, VirtualClock clock, int size, long seed) {}
