package dev.timerlab.loop;

import java.util.Arrays;

/**
 * Spreads a loop's callers over stripes, so that they write to different cache lines. A thread always gets the same stripe,
 * which keeps its calls in order.
 */
final class Stripes {
    /** At least two stripes for each processor, so that few threads that run at one time share one. */
    private static final int MANY =
            Math.min(64, 4 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors()));

    final Stripe[] all;

    /** Takes a power of two. */
    Stripes(int count) {
        all = new Stripe[count];
        Arrays.setAll(all, unused -> new Stripe());
    }

    /**
     * The real clock tells two threads' timers apart by itself, but on a clock that can stand still, their order must come
     * from one shared place. So must the count, if it has to be exact at a limit.
     */
    static Stripes suiting(Clock clock, int limit) {
        return new Stripes(clock instanceof SystemClock && limit == LoopBuilder.MAX_PENDING ? MANY : 1);
    }

    Stripe current() {
        return all[(int) Thread.currentThread().getId() & (all.length - 1)];
    }
}
