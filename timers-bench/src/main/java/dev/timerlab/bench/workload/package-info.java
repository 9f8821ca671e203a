/** Seeded loads, generated or taken from a trace, that drive a subject in virtual time. */
@NullMarked
package dev.timerlab.bench.workload;

import org.jspecify.annotations.NullMarked;
