package dev.timerlab.concurrent;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A scheduler's periodic tasks, which a shutdown has to end. Each method that ends them first allocates all that it needs. */
final class PeriodicTasks {
    private final Set<PeriodicTask> tasks = new LinkedHashSet<>();

    private volatile boolean ending;

    synchronized void add(PeriodicTask task) {
        tasks.add(task);
    }

    synchronized void remove(PeriodicTask task) {
        tasks.remove(task);
    }

    /** Tells whether a task whose run ends is to cancel itself. */
    boolean areEnding() {
        return ending;
    }

    /** Cancels the tasks that are between runs. */
    synchronized void cancelAll() {
        // Cancelling a task removes it from the set, so this works on a copy.
        PeriodicTask[] all = tasks.toArray(new PeriodicTask[0]);
        ending = true;
        for (PeriodicTask task : all) {
            if (task.withdraw()) {
                task.cancel(false);
            }
        }
    }

    /** Returns the tasks that are between runs, none of which will run again. */
    synchronized List<ScheduledTask<?>> withdrawAll() {
        PeriodicTask[] all = tasks.toArray(new PeriodicTask[0]);
        List<ScheduledTask<?>> withdrawn = new ArrayList<>(all.length);
        ending = true;
        for (PeriodicTask task : all) {
            if (task.withdraw()) {
                task.keepDeadline();
                withdrawn.add(task);
                tasks.remove(task);
            }
        }
        return withdrawn;
    }
}
