package dev.timerlab.io;

import dev.timerlab.loop.TimerLoop;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;

/**
 * The actions that must run when a loop ends, however it ends: one for each open connection, listener and signal watch.
 * They cannot be tasks of the loop, because {@link TimerLoop#stopNow} drops tasks. Any thread may add or remove one.
 */
final class Cleanups {
    private final Set<Runnable> actions = new LinkedHashSet<>();
    private boolean closed;

    /** Either refuses the action, or guarantees that it runs at the loop's end unless it is removed first. */
    synchronized void add(Runnable action) {
        if (closed) {
            throw IoLoop.stoppedException();
        }
        actions.add(action);
    }

    synchronized boolean remove(Runnable action) {
        return actions.remove(action);
    }

    /**
     * Runs every action once, in the order added, even if some throw.
     *
     * <p>Normally {@link TimerLoop#dispatch} runs an action and reports its failure. After {@code stopNow} it runs
     * nothing, so the action is run directly. The first such failure is thrown at the end, with the others suppressed,
     * and the loop passes it to its error handler.
     */
    void runAll(TimerLoop loop) {
        Throwable firstFailure = null;
        for (Runnable action : close()) {
            try {
                loop.dispatch(() -> runOnce(action));
                runOnce(action);
            } catch (RejectedExecutionException refused) {
                // As in any callback, being refused by a loop after stopNow is not a failure.
            } catch (Throwable failure) {
                if (firstFailure == null) {
                    firstFailure = failure;
                } else if (!failure.equals(firstFailure)) {
                    firstFailure.addSuppressed(failure);
                }
            }
        }
        if (firstFailure instanceof Error error) {
            throw error;
        } else if (firstFailure instanceof RuntimeException exception) {
            throw exception;
        } else if (firstFailure != null) {
            throw new UndeclaredThrowableException(firstFailure);
        }
    }

    private synchronized List<Runnable> close() {
        closed = true;
        return List.copyOf(actions);
    }

    private void runOnce(Runnable action) {
        if (remove(action)) {
            action.run();
        }
    }
}
