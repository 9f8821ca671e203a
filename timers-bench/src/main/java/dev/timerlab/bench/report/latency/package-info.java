/** The report of a latency run: a pure function of its stored files. */
@NullMarked
package dev.timerlab.bench.report.latency;

import org.jspecify.annotations.NullMarked;
