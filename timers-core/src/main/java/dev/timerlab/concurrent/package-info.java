/** A {@link java.util.concurrent.ScheduledExecutorService} on the loop, in real time or virtual. */
@NullMarked
package dev.timerlab.concurrent;

import org.jspecify.annotations.NullMarked;
