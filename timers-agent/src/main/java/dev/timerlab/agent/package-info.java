/** A Java agent that records the timers of an unmodified program. */
@NullMarked
package dev.timerlab.agent;

import org.jspecify.annotations.NullMarked;
