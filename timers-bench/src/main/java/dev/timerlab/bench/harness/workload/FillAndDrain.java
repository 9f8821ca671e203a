package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.Settings;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Load;
import dev.timerlab.loop.EventLoop;
import dev.timerlab.loop.VirtualClock;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * Cycles that fill an empty queue and let it drain: the thundering herd, and the orders that trouble some structures.
 *
 * @param spread the time over which a cycle's deadlines lie
 */
public record FillAndDrain(Order order, Duration spread) implements Workload {
    /**
     * The time from the start of a cycle to its first deadline. Filling takes 1 ns per turn, so it ends long before.
     */
    private static final long LEAD = Duration.ofMillis(10).toNanos();

    /** The order of a cycle's deadlines. */
    public enum Order {
        BURST("burst", "a thundering herd", "at one instant, and in the next cycle at random within %s"),
        EQUAL("all-equal", "one shared deadline", "at one instant"),
        ASCENDING("ascending", "deadlines in order", "that ascend evenly over %s"),
        DESCENDING("descending", "deadlines in reverse order", "that descend evenly over %s"),
        LATE_POLL(
                "late-poll",
                "a first poll long after the first schedule",
                "at random over %s. All are set in one turn, and past by the first poll"),
        CLOCK_JUMP(
                "clock-jump",
                "a stall with work put off",
                "at random over %s. Each is postponed by as much again, and then the clock jumps past them all");

        private final String name;
        private final String models;
        private final String deadlines;

        Order(String name, String models, String deadlines) {
            this.name = name;
            this.models = models;
            this.deadlines = deadlines;
        }
    }

    public FillAndDrain(Order order) {
        this(
                order,
                switch (order) {
                    case BURST -> Duration.ofMillis(1);
                    case EQUAL -> Duration.ZERO;
                    case ASCENDING, DESCENDING, LATE_POLL, CLOCK_JUMP -> Duration.ofSeconds(10);
                });
    }

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                order.name,
                order.models,
                "An empty queue is filled and then drains, with deadlines "
                        + order.deadlines.formatted(DescriptionFormat.of(spread)) + ".",
                order == Order.CLOCK_JUMP ? "one schedule, reschedule and firing" : "one schedule and one firing");
    }

    @Override
    public Workload with(Settings settings) {
        return order == Order.EQUAL
                ? this
                : new FillAndDrain(order, settings.time("spread", spread, "the time over which the deadlines lie"));
    }

    @Override
    public OptionalInt sizeFor(int requested) {
        boolean evenSteps = order == Order.ASCENDING || order == Order.DESCENDING;
        return evenSteps ? RunningWorkload.ifGapsFit(requested, (double) spread.toNanos()) : OptionalInt.of(requested);
    }

    /** A coarser wheel still holds timers when the next cycle begins. */
    @Override
    public long coarsestResolution() {
        return 2 * LEAD;
    }

    @Override
    public Load load(int size) {
        return new Load(size, order == Order.BURST ? 0 : spread.toNanos());
    }

    @Override
    public RunningWorkload start(WorkloadContext context) {
        return new Cycles(context);
    }

    /** Two cycles, because {@code burst} alternates between two kinds. */
    @Override
    public long operationsPerTimeout(int size) {
        return 2L * size;
    }

    private final class Cycles extends RunningWorkload {
        private final VirtualClock clock;
        private final int size;
        private final long spreadNs = spread.toNanos();
        private final long step;
        private final int passes = order == Order.CLOCK_JUMP ? 2 : 1;

        private long cycleStart;
        private boolean oddCycle;
        private int armed;

        Cycles(WorkloadContext context) {
            super(context, context.size());
            clock = context.clock();
            size = context.size();
            step = spreadNs / size;
            nextEventTime = 0;
        }

        @Override
        public void handleEvent(long now) {
            int total = passes * size;
            int end = order == Order.LATE_POLL ? total : Math.min(total, armed + EventLoop.TURN_LIMIT);
            for (; armed < end; armed++) {
                boolean again = armed >= size;
                int owner = again ? armed - size : armed;
                subject.arm(owner, cycleStart + LEAD + offset(owner) + (again ? spreadNs : 0));
            }
            nextEventTime = now + 1;
            if (armed == total) {
                armed = 0;
                oddCycle = !oddCycle;
                cycleStart += 3 * LEAD + passes * spreadNs;
                nextEventTime = cycleStart;
                if (order == Order.LATE_POLL || order == Order.CLOCK_JUMP) {
                    clock.advanceTo(cycleStart - LEAD);
                }
            }
        }

        @Override
        public long fired(int owner, long now) {
            operations++;
            return DONE;
        }

        private long offset(int owner) {
            return switch (order) {
                case BURST -> oddCycle ? anywhere() : 0;
                case EQUAL -> 0;
                case ASCENDING -> owner * step;
                case DESCENDING -> spreadNs - owner * step;
                case LATE_POLL, CLOCK_JUMP -> anywhere();
            };
        }

        private long anywhere() {
            return Math.multiplyHigh(random.bits() >>> 1, 2 * spreadNs);
        }
    }
}
