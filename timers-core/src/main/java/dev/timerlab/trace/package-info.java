/** Records a live program's timers as a trace CSV. Start at {@link dev.timerlab.trace.TraceRecorder}. */
@NullMarked
package dev.timerlab.trace;

import org.jspecify.annotations.NullMarked;
