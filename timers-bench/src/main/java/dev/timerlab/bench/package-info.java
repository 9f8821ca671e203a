/** The timerlab tool. Data flows one way: trace, workload, subject, matrix, result, report. */
@NullMarked
package dev.timerlab.bench;

import org.jspecify.annotations.NullMarked;
