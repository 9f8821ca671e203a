package dev.timerlab.bench.harness.workload;

/** A load in which uniformly random owners restart one fixed timeout, and a timer that fires is started again. */
final class RandomTouches extends RunningWorkload {
    private final int size;
    private final int batch;
    private final long timeout;
    private final long step;
    private final boolean newRequests;

    /**
     * @param interval the mean time between two touches of one owner
     * @param newRequests whether each timeout belongs to a new request, with a new owner and a new timer. Otherwise the
     *     owners are long-lived, and their timers are rescheduled.
     */
    RandomTouches(WorkloadContext context, long timeout, long interval, boolean newRequests) {
        super(context, context.size());
        this.size = context.size();
        this.batch = batch(size);
        this.timeout = timeout;
        this.step = Math.max(1, interval / size);
        this.newRequests = newRequests;
        for (int owner = 0; owner < size; owner++) {
            subject.arm(owner, timeout - (long) (random.exponential() * interval) % timeout);
        }
        nextEventTime = batch * step;
    }

    @Override
    public void handleEvent(long now) {
        for (int i = batch - 1; i >= 0; i--) {
            int owner = random.below(size);
            if (newRequests) {
                subject.cancel(owner);
                subject.replaceOwner(owner);
            }
            subject.arm(owner, now - i * step + timeout);
        }
        operations += batch;
        nextEventTime = now + batch * step;
    }

    @Override
    public long fired(int owner, long now) {
        if (!newRequests) {
            return now + timeout;
        }
        subject.replaceOwner(owner);
        subject.arm(owner, now + timeout);
        return DONE;
    }
}
