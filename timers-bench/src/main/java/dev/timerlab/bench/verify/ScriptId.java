package dev.timerlab.bench.verify;

import java.io.Serializable;

/**
 * A script's reference to an id, whose value is known only once the queue has issued it.
 *
 * @param timer the number under which a step scheduled the timer; 0 means no timer, and stands for the id 0
 * @param stride a loop schedules many timers under one number, and in round {@code i} this refers to the one at index
 *     {@code i * stride}
 * @param flip the bits to invert, in order to forge an id that the queue did not issue
 */
record ScriptId(int timer, int stride, long flip) implements Serializable {
    static final ScriptId NONE = of(0);

    static ScriptId of(int timer) {
        return new ScriptId(timer, 1, 0);
    }

    ScriptId every(int nth) {
        return new ScriptId(timer, nth, flip);
    }

    ScriptId flipped(long bits) {
        return new ScriptId(timer, stride, bits);
    }

    int index(int round, int timers) {
        return round * stride % timers;
    }

    /** The variable that holds it in printed code. */
    String name() {
        return "t" + timer;
    }
}
