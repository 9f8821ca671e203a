package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.FullHeap;
import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every queue keeps all of its timers, in order, when the heap is full at any stage of its growth. */
class FailedAllocationTest {
    @ParameterizedTest
    @MethodSource("dev.timerlab.TimerQueues#names")
    void aQueueIsIntactAfterAnAllocationFails(String name) throws Exception {
        assertThat(FullHeap.run(Child.class, name)).matches("[1-9]\\d* schedules failed\\R");
    }

    @ParameterizedTest
    @MethodSource("dev.timerlab.TimerQueues#names")
    void aQueueThatHasNoMemoryToShrinkWithKeepsItsSurvivors(String name) throws Exception {
        assertThat(FullHeap.run(Shrinking.class, name)).isEqualToIgnoringNewLines("140 of 140 fired");
    }

    /** Cancels nearly all of a peak that is just large enough to be given back. */
    static final class Shrinking {
        public static void main(String[] args) {
            TimerQueue<String> queue = TimerQueues.create(args[0]);
            long[] ids = new long[140_000];
            for (int i = 0; i < ids.length; i++) {
                ids[i] = queue.schedule(i, "timer");
            }
            queue.cancel(ids[1]);
            FullHeap.fill();
            for (int i = 0; i < ids.length; i++) {
                if (i % 1000 != 0) {
                    queue.cancel(ids[i]);
                }
            }
            FullHeap.free();
            int size = queue.size();
            System.out.println(queue.expire(Long.MAX_VALUE, payload -> {}) + " of " + size + " fired");
        }
    }

    /** Its model of the queue is in arrays, so that only the queue allocates while the heap is full. */
    static final class Child {
        private static final int MOST = 12_000;
        private static final long SPAN = 1L << 36;

        /** Some of the memory that the next growth needs, so that its first allocation succeeds and a later one fails. */
        static byte[] slack;

        private static int failures;

        private final SplittableRandom random = new SplittableRandom(5);
        private final Integer[] payloads = new Integer[MOST];
        private final long[] ids = new long[MOST];
        private final long[] deadlines = new long[MOST];
        private final TimerQueue<Integer> queue;

        private int started;
        private int pending;
        private long now;

        Child(String name) {
            queue = TimerQueues.create(name);
            for (int i = 0; i < MOST; i++) {
                payloads[i] = i;
            }
        }

        public static void main(String[] args) {
            new Child(args[0]).play(3000, -1);
            for (int before : new int[] {0, 60, 250, 1000, 2040, 8100}) {
                for (int bytesPerTimer : new int[] {0, 12, 60, 75}) {
                    new Child(args[0]).play(before, before * bytesPerTimer);
                }
            }
            System.out.println(failures + " schedules failed");
        }

        /** Starts some timers, uses the queue with only a few bytes free unless that is negative, and then drains it. */
        private void play(int before, int freeBytes) {
            while (started < before) {
                schedule();
            }
            if (freeBytes >= 0) {
                slack = new byte[freeBytes];
                FullHeap.fill();
                slack = null;
            }
            try {
                for (int i = 0; i < 2500; i++) {
                    schedule();
                }
            } catch (OutOfMemoryError expected) {
                failures++;
            }
            for (int i = 0; i < 4 && started > 0; i++) {
                int moved = random.nextInt(started);
                deadlines[moved] = now + (deadlines[moved] - now) / 2;
                check(queue.reschedule(ids[moved], deadlines[moved]) == (ids[moved] != 0));
                fireNext();
            }
            FullHeap.free();
            for (int i = 0; i < 300; i++) {
                schedule();
            }
            while (pending > 0) {
                fireNext();
            }
            check(queue.poll(Long.MAX_VALUE) == null);
        }

        private void schedule() {
            deadlines[started] = now + 1 + random.nextLong(SPAN);
            ids[started] = queue.schedule(deadlines[started], payloads[started]);
            started++;
            pending++;
        }

        private void fireNext() {
            check(queue.size() == pending);
            Integer fired = null;
            while (fired == null && pending > 0) {
                now = Math.max(now, queue.nextPollTime());
                fired = queue.poll(now);
            }
            if (fired != null) {
                check(ids[fired] != 0 && deadlines[fired] <= now && now - deadlines[fired] < queue.resolution());
                ids[fired] = 0;
                pending--;
            }
        }

        private static void check(boolean condition) {
            if (!condition) {
                FullHeap.free();
                throw new AssertionError("the queue differs from its model");
            }
        }
    }
}
