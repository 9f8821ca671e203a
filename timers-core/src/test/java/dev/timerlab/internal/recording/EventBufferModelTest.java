package dev.timerlab.internal.recording;

import dev.timerlab.ModelChecker;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Lincheck explores the interleavings of producers with the consumer, on a ring so small that it fills and wraps. */
@Tag("model-check")
class EventBufferModelTest {
    private static final int INTERLEAVINGS = 1500;

    /** Lincheck switches threads only at objects that it has seen published, as by a store into a static field. */
    static volatile Object published;

    @Test
    void everyAcceptedEventArrivesOnceWholeAndInOrder() {
        ModelChecker.explore(INTERLEAVINGS, () -> {
            Model model = new Model();
            race(() -> model.offer(1, 2), () -> model.offer(3), model::drain);
            model.drain();
            model.check();
        });
    }

    @Test
    void anEventThatRacesWithClosingIsRefusedOrAwaited() {
        ModelChecker.explore(INTERLEAVINGS, () -> {
            Model model = new Model();
            boolean[] finished = {false};
            race(() -> model.offer(1, 2), () -> {
                model.buffer.close();
                model.drain();
                finished[0] = model.buffer.isEmpty();
            });
            if (!finished[0]) {
                model.drain();
            }
            model.check();
        });
    }

    private static void race(Runnable... tasks) {
        Thread[] threads = new Thread[tasks.length];
        for (int i = 0; i < tasks.length; i++) {
            threads[i] = new Thread(tasks[i]);
            threads[i].start();
        }
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static final class Model {
        final EventBuffer buffer = new EventBuffer(2);

        /** The timer of each accepted event by its number, and then those that arrived. */
        private final long[] accepted = new long[4];

        private final long[] arrived = new long[4];
        private int count;

        Model() {
            published = this;
        }

        void offer(int... timers) {
            for (int timer : timers) {
                long number = buffer.offer(Event.SCHEDULE, timer, timer, timer, timer, timer);
                if (number >= 0) {
                    accepted[(int) number] = timer;
                }
            }
        }

        void drain() {
            try {
                buffer.drain(
                        (event, service, time, timer, value, task) -> arrived[count++] =
                                service == timer && time == timer && value == timer && task == timer ? timer : -1,
                        4);
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }

        void check() {
            if (!Arrays.equals(accepted, arrived) || !buffer.isEmpty()) {
                throw new AssertionError(Arrays.toString(accepted) + " arrived as " + Arrays.toString(arrived));
            }
        }
    }
}
