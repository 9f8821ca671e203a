/** The contract of a timer queue, and the queues by name. */
@NullMarked
package dev.timerlab;

import org.jspecify.annotations.NullMarked;
