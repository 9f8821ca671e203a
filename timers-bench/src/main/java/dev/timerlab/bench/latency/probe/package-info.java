/** The measurements, each of which runs in a child JVM with one subject. */
@NullMarked
package dev.timerlab.bench.latency.probe;

import org.jspecify.annotations.NullMarked;
