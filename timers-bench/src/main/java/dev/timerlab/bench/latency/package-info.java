/** Plans and runs the measurements in real time. Data flows from subject and probe to result, and from there to report. */
@NullMarked
package dev.timerlab.bench.latency;

import org.jspecify.annotations.NullMarked;
