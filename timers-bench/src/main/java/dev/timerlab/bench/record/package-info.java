/** Runs the recording agent, which the tool's jar carries, in a program that it starts or in a running JVM. */
@NullMarked
package dev.timerlab.bench.record;

import org.jspecify.annotations.NullMarked;
