/** The timer queues. They know no clock and no thread: the caller passes time in. */
@NullMarked
package dev.timerlab.queue;

import org.jspecify.annotations.NullMarked;
