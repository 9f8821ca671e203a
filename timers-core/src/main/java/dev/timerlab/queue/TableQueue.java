package dev.timerlab.queue;

import dev.timerlab.TimerQueue;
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
        return table.deadlineOf(id);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        table.forEach(action);
    }
}
