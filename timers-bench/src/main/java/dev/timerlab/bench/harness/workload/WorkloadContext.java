package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.loop.VirtualClock;

/** Where a workload runs: an empty subject, and a clock at 0. */
public record WorkloadContext(Subject subject, VirtualClock clock, int size, long seed) {}
