/** A {@link dev.timerlab.loop.TimerLoop} that also waits for channels and signals, and TCP connections on top of it. */
@NullMarked
package dev.timerlab.io;

import org.jspecify.annotations.NullMarked;
