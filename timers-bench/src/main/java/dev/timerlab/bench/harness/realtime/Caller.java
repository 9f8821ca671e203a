package dev.timerlab.bench.harness.realtime;

import dev.timerlab.bench.result.Scenario.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** One thread's share of the pending timeouts, and the schedule-and-cancel pairs that it makes. */
final class Caller<H> {
    private static final long TIMEOUT = TimeUnit.SECONDS.toNanos(RealTimeJob.TIMEOUT_SECONDS);

    private final TimerService<H> service;
    private final Kind shape;
    private final long seed;
    private final Callback task;
    private final List<H> handles;

    private long made;

    /** Sets its timeouts. */
    Caller(TimerService<H> service, Kind shape, int pending, long seed, Callback task) {
        this.service = service;
        this.shape = shape;
        this.seed = seed;
        this.task = task;
        handles = new ArrayList<>(pending);
        for (int i = 0; i < pending; i++) {
            handles.add(service.schedule(task, TIMEOUT));
        }
    }

    /** All that changes from pair to pair is local, so that callers share no cache line. */
    void makePairs(int count) {
        SplittableRandom random = new SplittableRandom(seed + (made << Byte.SIZE));
        int size = handles.size();
        int oldest = (int) (made % size);
        for (int i = 0; i < count; i++) {
            if (shape == Kind.NEWEST) {
                service.cancel(service.schedule(task, TIMEOUT));
            } else {
                int index = shape == Kind.OLDEST ? oldest : random.nextInt(size);
                oldest = oldest + 1 == size ? 0 : oldest + 1;
                service.cancel(handles.get(index));
                handles.set(index, service.schedule(task, TIMEOUT));
            }
        }
        made += count;
    }

    long made() {
        return made;
    }
}
