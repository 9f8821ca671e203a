/** The timers that keep real time, ours and their peers, behind one interface. */
@NullMarked
package dev.timerlab.bench.latency.subject;

import org.jspecify.annotations.NullMarked;
