package dev.timerlab.queue;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Storage that a queue has given up. It is held weakly, so the collector may take it at any time. Until then, a queue
 * whose size rises again gets it back without allocating.
 */
final class Spares<S> {
    private @Nullable WeakReference<ArrayDeque<S>> held;

    void put(S spare) {
        try {
            ArrayDeque<S> stack = held == null ? null : held.get();
            if (stack == null) {
                stack = new ArrayDeque<>();
                held = new WeakReference<>(stack);
            }
            stack.push(spare);
        } catch (OutOfMemoryError noRoom) {
            clear();
        }
    }

    @Nullable
    S take() {
        ArrayDeque<S> stack = held == null ? null : held.get();
        return stack == null ? null : stack.poll();
    }

    void clear() {
        held = null;
    }
}
