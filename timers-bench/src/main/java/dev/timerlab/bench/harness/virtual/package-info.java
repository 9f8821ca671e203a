/** Subjects in virtual time: the simulation, the referee's check, the JMH benchmark and replay. */
@NullMarked
package dev.timerlab.bench.harness.virtual;

import org.jspecify.annotations.NullMarked;
