/** Describes a trace, times the candidate queues on it, and recommends one. */
@NullMarked
package dev.timerlab.bench.advice;

import org.jspecify.annotations.NullMarked;
