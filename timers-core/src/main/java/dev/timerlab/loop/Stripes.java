package dev.timerlab.loop;

import java.util.Arrays;

/**
 * Spreads a loop's callers over stripes, so that they write to different cache lines. A thread always gets the same stripe,
 * which keeps its calls in order.
 */
final class Stripes {
    final Stripe[] all;

    /** Takes a power of two. */
    Stripes(int count) {
        all = new Stripe[count];
        Arrays.setAll(all, unused -> new Stripe());
    }

    Stripe current() {
        return all[(int) Thread.currentThread().getId() & (all.length - 1)];
    }
}
