package dev.timerlab.bench.verify;

import dev.timerlab.bench.verify.Failure.Place;
import java.util.Arrays;

/** How far a script has come. The watchdog reads it from another thread, and relies on it only once it stands still. */
final class Cursor {
    private static final int MAX_DEPTH = 8;

    private final int[] path = new int[MAX_DEPTH];
    int depth;
    int round;
    int callback;
    int peakLive;

    /** Counts steps and callbacks; writing it publishes the other fields. */
    private volatile long progress;

    /** Set by the watchdog when the script has had its time. */
    volatile boolean overdue;

    void enter(int level, int index) {
        path[level] = index;
        depth = level + 1;
        advance();
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    void advance() {
        progress++;
    }

    long progress() {
        return progress;
    }

    Place place() {
        return new Place(Arrays.stream(path, 0, depth).boxed().toList(), round, callback);
    }
}
