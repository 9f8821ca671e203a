/** Seeded loads, generated or taken from a trace, that drive a subject in virtual time. */
@NullMarked
package dev.timerlab.bench.harness.workload;

import org.jspecify.annotations.NullMarked;
