package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.harness.subject.Expiry;
import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.loop.EventSource;
import java.util.OptionalInt;

/**
 * A running workload: the loop's events and the timers' callback. All of it is timed, so it allocates nothing but the
 * owners of new requests, and its sampling is a few multiplications or a look-up in a table made beforehand.
 */
public abstract class RunningWorkload implements EventSource, Expiry {
    /** The events that a busy server handles in one turn. */
    private static final int BATCH = 16;

    private static final int MIN_GAP_NS = 10;

    final Subject subject;
    final FastRandom random;

    long operations;
    long nextEventTime = Long.MAX_VALUE;

    RunningWorkload(WorkloadContext context, int owners) {
        subject = context.subject();
        random = new FastRandom(context.seed());
        for (int i = 0; i < owners; i++) {
            subject.addOwner();
        }
    }

    /** The number of events per turn at this size. A server with few timers handles fewer at a time. */
    static int batch(int size) {
        return Math.max(1, Math.min(BATCH, size / BATCH));
    }

    /**
     * Returns the size, unless one event per timer in each {@code spanNs} would put events so close together that
     * rounding the gaps to whole nanoseconds distorts the rate.
     */
    static OptionalInt ifGapsFit(int size, double spanNs) {
        return spanNs / size >= MIN_GAP_NS ? OptionalInt.of(size) : OptionalInt.empty();
    }

    /** The operations done so far. */
    public final long operations() {
        return operations;
    }

    @Override
    public final long nextEventTime() {
        return nextEventTime;
    }

    @Override
    public long fired(int owner, long now) {
        return DONE;
    }
}
