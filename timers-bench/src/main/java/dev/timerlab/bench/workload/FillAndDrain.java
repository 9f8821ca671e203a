package dev.timerlab.bench.workload;

import dev.timerlab.bench.result.Plan.WorkloadInfo;
import dev.timerlab.bench.subject.Load;
import dev.timerlab.loop.EventLoop;
import dev.timerlab.loop.VirtualClock;
import java.time.Duration;

/**
 * Cycles that fill an empty queue and let it drain: the thundering herd, and the orders that trouble some structures.
 *
 * @param spread the time over which a cycle's deadlines lie
 */
public record FillAndDrain(Order order, Duration spread) implements Workload {
    /** From the start of a cycle to its first deadline. Filling takes a nanosecond a turn, so it is over by then. */
    private static final long LEAD = Duration.ofMillis(10).toNanos();

    /** How a cycle's deadlines lie. */
    public enum Order {
        BURST("burst", "a thundering herd", "at one instant, and in the next cycle at random within %s"),
        EQUAL("all-equal", "one shared deadline", "at one instant"),
        ASCENDING("ascending", "deadlines in order", "that ascend evenly over %s"),
        DESCENDING("descending", "deadlines in reverse order", "that descend evenly over %s"),
        CLOCK_JUMP(
                "clock-jump",
                "a first poll long after the first schedule",
                "at random over %s. The clock jumps past them all before the first poll");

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
                    case ASCENDING, DESCENDING, CLOCK_JUMP -> Duration.ofSeconds(10);
                });
    }

    @Override
    public WorkloadInfo info() {
        return new WorkloadInfo(
                order.name,
                order.models,
                "An empty queue is filled and then drains, with deadlines "
                        + order.deadlines.formatted(Words.of(spread)) + ".",
                "one schedule and one firing");
    }

    @Override
    public Load load(int size) {
        return new Load(size, order == Order.BURST ? 0 : spread.toNanos());
    }

    @Override
    public Traffic start(Stage stage) {
        return new Cycles(stage);
    }

    /** Two cycles, since a burst's are of two kinds. */
    @Override
    public long operationsPerTimeout(int size) {
        return 2L * size;
    }

    private final class Cycles extends Traffic {
        private final VirtualClock clock;
        private final int size;
        private final long spreadNs = spread.toNanos();
        private final long step;

        private long cycleStart;
        private boolean oddCycle;
        private int filled;

        Cycles(Stage stage) {
            super(stage, stage.size());
            clock = stage.clock();
            size = stage.size();
            step = spreadNs / size;
            nextEventTime = 0;
        }

        @Override
        public void handleEvent(long now) {
            int end = order == Order.CLOCK_JUMP ? size : Math.min(size, filled + EventLoop.TURN_LIMIT);
            for (; filled < end; filled++) {
                subject.arm(filled, cycleStart + LEAD + offset(filled));
            }
            nextEventTime = now + 1;
            if (filled == size) {
                filled = 0;
                oddCycle = !oddCycle;
                cycleStart += 3 * LEAD + spreadNs;
                nextEventTime = cycleStart;
                if (order == Order.CLOCK_JUMP) {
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
                case CLOCK_JUMP -> anywhere();
            };
        }

        private long anywhere() {
            return Math.multiplyHigh(dice.bits() >>> 1, 2 * spreadNs);
        }
    }
}
