package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.subject.NoOp;
import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.bench.harness.workload.RunningWorkload;
import dev.timerlab.bench.harness.workload.WorkloadContext;
import dev.timerlab.loop.EventLoop;
import dev.timerlab.loop.VirtualClock;
import dev.timerlab.loop.VirtualWaiter;

/** A subject under the event loop, in virtual time, with a workload as the loop's events. */
final class Simulation {
    /** A small workload can get through decades of virtual time in a second. Beyond this, sums could overflow. */
    private static final long END_OF_TIME = 1L << 60;

    private static final double NEARLY_ALL = 0.99;

    private final VirtualClock clock;
    private final Subject subject;
    private final RunningWorkload traffic;
    private final EventLoop loop;

    private long target;

    /** Fills the subject, and runs the workload until the subject is in its steady state. */
    Simulation(Trial trial, Subject subject, VirtualClock clock) {
        this.clock = clock;
        this.subject = subject;
        traffic = trial.workload().start(new WorkloadContext(subject, clock, trial.size(), trial.seed()));
        subject.onExpiry(traffic);
        loop = new EventLoop(clock, new VirtualWaiter(clock, traffic), subject);
        run(trial.settling());
        if (subject instanceof NoOp noOp) {
            noOp.replay(clock.now());
        }
    }

    static Simulation of(Trial trial) {
        return new Simulation(trial, trial.kind().create(trial.workload().load(trial.size())), new VirtualClock(0));
    }

    /** Runs this many operations. What a turn does beyond them counts towards the next call. */
    void run(long operations) {
        target += operations;
        while (traffic.operations() < target) {
            turn();
        }
    }

    /**
     * Runs a window, and then at most one more, until the subject is about as full as it was at the first one's peak. A
     * workload that goes in cycles may end each window with no timer pending.
     */
    void runToPeak(long window) {
        int peak = 0;
        for (target += window; traffic.operations() < target; turn()) {
            peak = Math.max(peak, subject.size());
        }
        target += window;
        while (traffic.operations() < target && subject.size() < NEARLY_ALL * peak) {
            turn();
        }
    }

    void turn() {
        if (!loop.turn()) {
            throw new WrongFiring(
                    subject.size() == 0
                            ? "the workload has no event to come, and no timer is pending"
                            : "it asks for no further poll, though timers should be pending");
        }
    }

    long operations() {
        return traffic.operations();
    }

    boolean isOutOfTime() {
        return clock.now() > END_OF_TIME;
    }
}
