/** Plays a trace through one queue in virtual time, and tells what happened. */
@NullMarked
package dev.timerlab.bench.replay;

import org.jspecify.annotations.NullMarked;
