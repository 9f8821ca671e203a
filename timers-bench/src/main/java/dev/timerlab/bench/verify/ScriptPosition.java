package dev.timerlab.bench.verify;

import dev.timerlab.bench.verify.Failure.Location;
import java.util.Arrays;

/**
 * How far a script has run. The {@link HangDetector} reads this from another thread, and relies on the location only
 * when the script has stopped making progress.
 */
final class ScriptPosition {
    private static final int MAX_DEPTH = 8;

    private final int[] path = new int[MAX_DEPTH];
    int depth;
    int round;
    int callback;
    int peakLive;

    /** Counts steps and callbacks; writing it publishes the other fields. */
    private volatile long progress;

    /** Set by the {@link HangDetector} when the script has used up its time. */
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

    Location location() {
        return new Location(Arrays.stream(path, 0, depth).boxed().toList(), round, callback);
    }
}
