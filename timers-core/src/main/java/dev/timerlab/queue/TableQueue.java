package dev.timerlab.queue;

import dev.timerlab.TimerQueue;
import java.util.ConcurrentModificationException;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** What every queue shares: a {@link TimerTable} keeps the timers, and a subclass only orders their indices. */
abstract class TableQueue<T> implements TimerQueue<T> {
    final TimerTable<T> table;

    TableQueue(TimerTable<T> table) {
        this.table = table;
    }

    @Override
    public long resolution() {
        return 1;
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public OptionalLong deadline(long id) {
        int index = table.find(id);
        return index == TimerTable.NONE ? OptionalLong.empty() : OptionalLong.of(table.deadline(index));
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        Objects.requireNonNull(action, "action");
        for (int index = 0, left = table.size(); left > 0; index++) {
            if (table.isPending(index)) {
                visit(index, action);
                left--;
            }
        }
    }

    /** Shows one payload to the action of a {@code forEach}, and throws if the action changed the queue. */
    final void visit(int index, Consumer<? super T> action) {
        long sequenceBefore = table.nextSequence;
        int sizeBefore = table.size();
        action.accept(table.payload(index));
        if (table.nextSequence != sequenceBefore || table.size() != sizeBefore) {
            throw new ConcurrentModificationException("the action of forEach changed the queue");
        }
    }
}
