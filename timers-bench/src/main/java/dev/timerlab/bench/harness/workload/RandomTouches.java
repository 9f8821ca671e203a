package dev.timerlab.bench.harness.workload;

/** Traffic in which uniformly random owners restart one fixed timeout, and a timer that fires is started again. */
final class RandomTouches extends RunningWorkload {
    private final int size;
    private final int batch;
    private final long timeout;
    private final long step;
    private final boolean cancelFirst;

    /**
     * @param interval the mean time between two touches of one owner
     * @param cancelFirst whether a touch cancels and schedules, instead of rescheduling
     */
    RandomTouches(WorkloadContext stage, long timeout, long interval, boolean cancelFirst) {
        super(stage, stage.size());
        this.size = stage.size();
        this.batch = batch(size);
        this.timeout = timeout;
        this.step = Math.max(1, interval / size);
        this.cancelFirst = cancelFirst;
        for (int owner = 0; owner < size; owner++) {
            subject.arm(owner, timeout - (long) (dice.exponential() * interval) % timeout);
        }
        nextEventTime = batch * step;
    }

    @Override
    public void handleEvent(long now) {
        for (int i = batch - 1; i >= 0; i--) {
            int owner = dice.below(size);
            if (cancelFirst) {
                subject.cancel(owner);
            }
            subject.arm(owner, now - i * step + timeout);
        }
        operations += batch;
        nextEventTime = now + batch * step;
    }

    @Override
    public long fired(int owner, long now) {
        return now + timeout;
    }
}
