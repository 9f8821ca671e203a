/**
 * What the agent and {@code TraceRecorder} share. The program's threads put events into a buffer of fixed size, and one
 * thread writes them down as they are. Nothing here follows a timer from one event to the next: that is the reader's job.
 */
@NullMarked
package dev.timerlab.internal.recording;

import org.jspecify.annotations.NullMarked;
