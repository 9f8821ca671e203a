package dev.timerlab.bench.harness.realtime;

import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The least that any timer must do for a timeout that is cancelled: read the clock, allocate a handle, and cancel it
 * atomically. It keeps no timers, and runs only a task with no delay, on the caller's thread.
 */
final class FloorService implements TimerService<FloorService.Handle> {
    @SuppressWarnings("serial") // It is never serialized.
    static final class Handle extends AtomicReference<@Nullable Callback> {
        final long deadline;

        Handle(long deadline) {
            this.deadline = deadline;
        }
    }

    @Override
    public Handle schedule(Callback task, long delayNanos) {
        Handle handle = new Handle(System.nanoTime() + delayNanos);
        handle.setPlain(task);
        if (delayNanos == 0) {
            task.run();
        }
        return handle;
    }

    @Override
    public void cancel(Handle handle) {
        handle.getAndSet(null);
    }

    @Override
    public OptionalLong held() {
        return OptionalLong.empty();
    }
}
