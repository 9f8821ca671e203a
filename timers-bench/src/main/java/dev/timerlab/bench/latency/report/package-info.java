/** The report of a latency run: a pure function of its stored files. */
@NullMarked
package dev.timerlab.bench.latency.report;

import org.jspecify.annotations.NullMarked;
