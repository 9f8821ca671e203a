/** The measurements, each of which runs in a child JVM with one subject. */
@NullMarked
package dev.timerlab.bench.harness.realtime;

import org.jspecify.annotations.NullMarked;
