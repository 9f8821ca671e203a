package dev.timerlab.bench.harness.workload;

/** A load in which every timer re-arms itself when it fires, and some may be brought forward before that. */
final class Rearming extends RunningWorkload {
    private final int size;
    private final DelayDistribution delays;
    private final long hurryGap;
    private final long hurriedDelay;

    Rearming(WorkloadContext context, DelayDistribution delays) {
        this(context, delays, 0, 0);
    }

    /**
     * @param hurries timers brought forward, for each that would fire if none were
     * @param hurriedDelay how far away they are then due
     */
    Rearming(WorkloadContext context, DelayDistribution delays, double hurries, long hurriedDelay) {
        super(context, context.size());
        this.size = context.size();
        this.delays = delays;
        this.hurriedDelay = hurriedDelay;
        double hurriesPerNs = hurries / delays.mean();
        for (int owner = 0; owner < size; owner++) {
            subject.arm(owner, delays.remaining(random, hurriesPerNs));
        }
        hurryGap = hurries == 0 ? Long.MAX_VALUE : Math.max(1, (long) (1 / (hurriesPerNs * size)));
        nextEventTime = hurryGap;
    }

    @Override
    public void handleEvent(long now) {
        subject.arm(random.below(size), now + hurriedDelay);
        operations++;
        nextEventTime = now + hurryGap;
    }

    @Override
    public long fired(int owner, long now) {
        operations++;
        return now + delays.sample(random);
    }
}
