package dev.timerlab;

import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A queue whose {@code schedule} finds no memory, or whose {@code poll} is broken, when a test says so. */
public final class FailingQueue<T> implements TimerQueue<T> {
    public final AtomicInteger failures = new AtomicInteger();
    public final AtomicInteger schedules = new AtomicInteger();
    public volatile boolean full;
    public volatile boolean broken;

    private final TimerQueue<T> queue = TimerQueues.create();

    @Override
    public long schedule(long deadline, T payload) {
        if (full) {
            failures.incrementAndGet();
            throw new OutOfMemoryError("injected");
        }
        schedules.incrementAndGet();
        return queue.schedule(deadline, payload);
    }

    @Override
    public T poll(long now) {
        if (broken) {
            throw new IllegalStateException("broken");
        }
        return queue.poll(now);
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        return queue.reschedule(id, deadline);
    }

    @Override
    public boolean cancel(long id) {
        return queue.cancel(id);
    }

    @Override
    public long nextPollTime() {
        return queue.nextPollTime();
    }

    @Override
    public long resolution() {
        return queue.resolution();
    }

    @Override
    public int size() {
        return queue.size();
    }

    @Override
    public OptionalLong deadline(long id) {
        return queue.deadline(id);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        queue.forEach(action);
    }

    @Override
    public void clear() {
        queue.clear();
    }
}
