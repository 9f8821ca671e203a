package dev.timerlab.bench.matrix;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** A user's queue, to be packed in a jar. */
public class Mine<T> implements TimerQueue<T> {
    private final TimerQueue<T> heap = TimerQueues.create("binary-heap");

    @Override
    public long schedule(long deadline, T payload) {
        return heap.schedule(deadline, payload);
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        return heap.reschedule(id, deadline);
    }

    @Override
    public boolean cancel(long id) {
        return heap.cancel(id);
    }

    @Override
    public T poll(long now) {
        return heap.poll(now);
    }

    @Override
    public long nextPollTime() {
        return heap.nextPollTime();
    }

    @Override
    public long resolution() {
        return heap.resolution();
    }

    @Override
    public int size() {
        return heap.size();
    }

    @Override
    public OptionalLong deadline(long id) {
        return heap.deadline(id);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        heap.forEach(action);
    }

    @Override
    public void clear() {
        heap.clear();
    }
}
