package dev.timerlab.bench.verify;

import static dev.timerlab.bench.verify.Time.plus;

import dev.timerlab.bench.verify.Step.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A seeded script. Each draws its own mix of operations and its own scale of time, and leaves some operations out
 * altogether: many faults need a long run without the one call that would repair the queue.
 */
record RandomScript(long seed, int length, long resolution) implements Script {
    /** Short ones first, since they shrink soonest. */
    static List<Script> all(long resolution, SplittableRandom random) {
        return IntStream.range(0, 1_200)
                .<Script>mapToObj(
                        i -> new RandomScript(random.nextLong(), i < 400 ? 25 : i < 1_160 ? 150 : 2_500, resolution))
                .toList();
    }

    @Override
    public List<Step> steps() {
        Writer writer = new Writer(new SplittableRandom(seed), resolution);
        return Steps.of(steps -> {
            for (int i = 0; i < length; i++) {
                writer.write(steps, i < length / 4 && writer.fillsFirst ? Op.SCHEDULE : writer.op(), 0);
            }
            steps.drain();
        });
    }

    private static final class Writer {
        private static final List<Op> COMMON =
                List.of(Op.SCHEDULE, Op.RESCHEDULE, Op.CANCEL, Op.POLL, Op.POLL_NEXT, Op.EXPIRE, Op.NEXT_POLL_TIME);
        private static final List<Op> RARE = List.of(Op.DEADLINE, Op.SIZE, Op.FOR_EACH, Op.CLEAR, Op.SCHEDULE_NULL);

        private record Timer(int number, long deadline) {}

        private static final Comparator<Timer> BY_DEADLINE =
                Comparator.comparingLong(Timer::deadline).thenComparingInt(Timer::number);

        private final SplittableRandom random;
        private final long resolution;
        private final List<Op> mix = new ArrayList<>();
        private final boolean fillsFirst;
        private final boolean wild;
        private final boolean stepsBack;
        private final int bits;

        /** A guess in deadline order, good enough to aim at. */
        private final List<Timer> live = new ArrayList<>();

        private int timers;
        private long now;

        Writer(SplittableRandom random, long resolution) {
            this.random = random;
            this.resolution = resolution;
            weigh(Op.SCHEDULE, 20);
            COMMON.forEach(op -> weigh(op, random.nextInt(4) == 0 ? 0 : random.nextInt(25)));
            RARE.forEach(op -> weigh(op, random.nextInt(op == Op.CLEAR ? -3 : -1, op == Op.CLEAR ? 2 : 4)));
            fillsFirst = random.nextBoolean();
            wild = random.nextInt(4) == 0;
            stepsBack = random.nextBoolean();
            int tickBits = Long.SIZE - Long.numberOfLeadingZeros(resolution);
            bits = Math.min(62, random.nextBoolean() ? tickBits + random.nextInt(1, 14) : random.nextInt(2, 48));
            now = random.nextInt(3) == 0
                    ? 0
                    : random.nextInt(4) == 0 ? random.nextLong() : pick(DirectedScripts.ORIGINS);
        }

        Op op() {
            return pick(mix);
        }

        void write(Steps steps, Op op, int depth) {
            switch (op) {
                case SCHEDULE -> {
                    Timer timer = new Timer(++timers, deadline());
                    track(timer);
                    steps.schedule(timer.number, timer.deadline);
                }
                case RESCHEDULE, CANCEL, DEADLINE -> touch(steps, op);
                case POLL -> {
                    steps.poll(advance());
                    fire(1);
                }
                case POLL_NEXT -> {
                    steps.add(Op.NEXT_POLL_TIME, Op.POLL_NEXT);
                    now = first();
                    fire(1);
                }
                case EXPIRE -> expire(steps, depth);
                case CLEAR -> {
                    live.clear();
                    steps.add(op);
                }
                default -> steps.add(op);
            }
        }

        private void touch(Steps steps, Op op) {
            int number = live.isEmpty() || random.nextInt(6) == 0 ? random.nextInt(timers + 1) : pick(live).number;
            if (random.nextInt(30) == 0) {
                steps.add(op.at(Id.of(number).flipped(1L << random.nextInt(8, Long.SIZE)), Time.of(0)));
                return;
            }
            long deadline = op == Op.RESCHEDULE ? deadline() : 0;
            steps.add(op, number, deadline);
            if (op != Op.DEADLINE && live.removeIf(timer -> timer.number == number) && op == Op.RESCHEDULE) {
                track(new Timer(number, deadline));
            }
        }

        private void expire(Steps steps, int depth) {
            int limit = random.nextBoolean() ? Step.NO_LIMIT : random.nextInt(6);
            steps.expire(advance(), limit, random.nextInt(1, 3), callback -> {
                for (int i = depth < 2 && random.nextBoolean() ? random.nextInt(4) : 0; i > 0; i--) {
                    write(callback, op(), depth + 1);
                }
                if (random.nextInt(8) == 0) {
                    callback.add(Op.THROW);
                }
            });
            fire(limit == Step.NO_LIMIT ? timers : limit);
        }

        private void fire(int limit) {
            for (int i = 0; i < limit && !live.isEmpty() && first() <= now; i++) {
                live.remove(0);
            }
        }

        private void track(Timer timer) {
            live.add(-1 - Collections.binarySearch(live, timer, BY_DEADLINE), timer);
        }

        private long first() {
            return live.isEmpty() ? now : live.get(0).deadline;
        }

        private long deadline() {
            return switch (random.nextInt(12)) {
                case 0, 1 -> live.isEmpty() ? now : pick(live).deadline;
                case 2 -> plus(now, -delay());
                case 3 -> plus(plus(now, delay()) & (-1L << random.nextInt(bits)), random.nextInt(-1, 2));
                case 4 -> wild ? anyTime() : plus(now, random.nextInt(3));
                case 5 -> plus(now, (1L << random.nextInt(bits + 1)) + random.nextInt(-1, 2));
                default -> plus(now, delay());
            };
        }

        private long advance() {
            long first = first();
            long next = switch (random.nextInt(12)) {
                case 0 -> now;
                case 1 -> plus(first, -1);
                case 2, 3, 4 -> Time.demanded(first, resolution);
                case 5 -> plus(now, -delay());
                case 6 -> wild && stepsBack ? anyTime() : plus(now, delay());
                default -> plus(now, delay() >> 4);
            };
            now = stepsBack ? next : Math.max(now, next);
            return now;
        }

        private long delay() {
            return random.nextLong(1L << (random.nextInt(3) == 0 ? random.nextInt(bits + 1) : bits));
        }

        private long anyTime() {
            return switch (random.nextInt(4)) {
                case 0 -> Long.MAX_VALUE - random.nextInt(2) * delay();
                case 1 -> Long.MIN_VALUE + random.nextInt(2) * delay();
                default -> random.nextLong() >> random.nextInt(Long.SIZE);
            };
        }

        private void weigh(Op op, int weight) {
            for (int i = 0; i < weight; i++) {
                mix.add(op);
            }
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
