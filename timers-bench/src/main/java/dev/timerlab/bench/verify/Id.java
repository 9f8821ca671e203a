package dev.timerlab.bench.verify;

import java.io.Serializable;

/**
 * Stands in a script for an id that the queue will choose.
 *
 * @param timer the number that a step scheduled it under, or 0 for none, whose id is 0
 * @param stride a loop schedules many timers under one number; round {@code i} means the {@code i * stride}th of them
 * @param flip bits to invert, which forges an id
 */
record Id(int timer, int stride, long flip) implements Serializable {
    static final Id NONE = of(0);

    static Id of(int timer) {
        return new Id(timer, 1, 0);
    }

    Id every(int nth) {
        return new Id(timer, nth, flip);
    }

    Id flipped(long bits) {
        return new Id(timer, stride, bits);
    }

    int index(int round, int timers) {
        return round * stride % timers;
    }

    /** The variable that holds it in printed code. */
    String name() {
        return "t" + timer;
    }
}
