package dev.timerlab.loop;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The periodic timers that have left the queue for a run. They are linked through their own fields, so that a run needs no
 * memory. The queue's monitor guards it.
 */
final class RunningTimers {
    private @Nullable PeriodicTimer first;
    private int size;

    void add(PeriodicTimer timer) {
        timer.nextRunning = first;
        if (first != null) {
            first.previousRunning = timer;
        }
        first = timer;
        size++;
    }

    void remove(PeriodicTimer timer) {
        PeriodicTimer previous = timer.previousRunning;
        PeriodicTimer next = timer.nextRunning;
        if (previous == null) {
            first = next;
        } else {
            previous.nextRunning = next;
        }
        if (next != null) {
            next.previousRunning = previous;
        }
        timer.previousRunning = null;
        timer.nextRunning = null;
        size--;
    }

    int size() {
        return size;
    }

    /** Counts those that have not been cancelled or abandoned during their run. */
    int countPending() {
        int count = 0;
        for (PeriodicTimer timer = first; timer != null; timer = timer.nextRunning) {
            count += timer.due() == LoopTimer.RUNNING ? 1 : 0;
        }
        return count;
    }

    void forEach(Consumer<LoopTimer> action) {
        for (PeriodicTimer timer = first; timer != null; timer = timer.nextRunning) {
            action.accept(timer);
        }
    }
}
