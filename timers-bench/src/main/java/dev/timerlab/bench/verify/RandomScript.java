package dev.timerlab.bench.verify;

import static dev.timerlab.Deadlines.after;

import dev.timerlab.bench.verify.Step.Action;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A script generated from a seed. Each one draws its own mix of operations and its own scale of time. It also leaves
 * some operations out altogether, because many faults appear only after a long run without the one call that would
 * repair the queue.
 */
record RandomScript(long seed, int length, long resolution) implements Script {
    /** Returns the random scripts, the short ones first because their failures are the quickest to shrink. */
    static List<Script> all(long resolution, SplittableRandom random) {
        return IntStream.range(0, 1_200)
                .<Script>mapToObj(
                        i -> new RandomScript(random.nextLong(), i < 400 ? 25 : i < 1_160 ? 150 : 2_500, resolution))
                .toList();
    }

    @Override
    public List<Step> steps() {
        Generator generator = new Generator(new SplittableRandom(seed), resolution);
        return ScriptBuilder.of(steps -> {
            for (int i = 0; i < length; i++) {
                generator.write(
                        steps, i < length / 4 && generator.fillsFirst ? Action.SCHEDULE : generator.action(), 0);
            }
            steps.drain();
        });
    }

    private static final class Generator {
        private static final List<Action> COMMON = List.of(
                Action.SCHEDULE,
                Action.RESCHEDULE,
                Action.CANCEL,
                Action.POLL,
                Action.POLL_NEXT,
                Action.EXPIRE,
                Action.NEXT_POLL_TIME);
        private static final List<Action> RARE =
                List.of(Action.DEADLINE, Action.SIZE, Action.FOR_EACH, Action.CLEAR, Action.SCHEDULE_NULL);

        private record Timer(int number, long deadline) {}

        private static final Comparator<Timer> BY_DEADLINE =
                Comparator.comparingLong(Timer::deadline).thenComparingInt(Timer::number);

        private final SplittableRandom random;
        private final long resolution;
        private final List<Action> mix = new ArrayList<>();
        private final boolean fillsFirst;
        private final boolean usesAnyTime;
        private final boolean stepsBack;
        private final int bits;

        /**
         * The timers that are probably pending, by deadline. It only guides the choice of steps, so it may be wrong.
         */
        private final List<Timer> live = new ArrayList<>();

        private int timers;
        private long now;

        Generator(SplittableRandom random, long resolution) {
            this.random = random;
            this.resolution = resolution;
            addToMix(Action.SCHEDULE, 20);
            COMMON.forEach(action -> addToMix(action, random.nextInt(4) == 0 ? 0 : random.nextInt(25)));
            RARE.forEach(action ->
                    addToMix(action, random.nextInt(action == Action.CLEAR ? -3 : -1, action == Action.CLEAR ? 2 : 4)));
            fillsFirst = random.nextBoolean();
            usesAnyTime = random.nextInt(4) == 0;
            stepsBack = random.nextBoolean();
            int tickBits = Long.SIZE - Long.numberOfLeadingZeros(resolution);
            bits = Math.min(62, random.nextBoolean() ? tickBits + random.nextInt(1, 14) : random.nextInt(2, 48));
            now = random.nextInt(3) == 0
                    ? 0
                    : random.nextInt(4) == 0 ? random.nextLong() : pick(DirectedScripts.ORIGINS);
        }

        Action action() {
            return pick(mix);
        }

        void write(ScriptBuilder steps, Action action, int depth) {
            switch (action) {
                case SCHEDULE -> {
                    Timer timer = new Timer(++timers, deadline());
                    track(timer);
                    steps.schedule(timer.number, timer.deadline);
                }
                case RESCHEDULE, CANCEL, DEADLINE -> touch(steps, action);
                case POLL -> {
                    steps.poll(advance());
                    fire(1);
                }
                case POLL_NEXT -> {
                    steps.add(Action.NEXT_POLL_TIME, Action.POLL_NEXT);
                    now = first();
                    fire(1);
                }
                case EXPIRE -> expire(steps, depth);
                case CLEAR -> {
                    live.clear();
                    steps.add(action);
                }
                default -> steps.add(action);
            }
        }

        private void touch(ScriptBuilder steps, Action action) {
            int number = live.isEmpty() || random.nextInt(6) == 0 ? random.nextInt(timers + 1) : pick(live).number;
            if (random.nextInt(30) == 0) {
                steps.add(action.at(ScriptId.of(number).flipped(1L << random.nextInt(8, Long.SIZE)), ScriptTime.of(0)));
                return;
            }
            long deadline = action == Action.RESCHEDULE ? deadline() : 0;
            steps.add(action, number, deadline);
            if (action != Action.DEADLINE
                    && live.removeIf(timer -> timer.number == number)
                    && action == Action.RESCHEDULE) {
                track(new Timer(number, deadline));
            }
        }

        private void expire(ScriptBuilder steps, int depth) {
            int limit = random.nextBoolean() ? Step.NO_LIMIT : random.nextInt(6);
            steps.expire(advance(), limit, random.nextInt(1, 3), callback -> {
                for (int i = depth < 2 && random.nextBoolean() ? random.nextInt(4) : 0; i > 0; i--) {
                    write(callback, action(), depth + 1);
                }
                if (random.nextInt(8) == 0) {
                    callback.add(Action.THROW);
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
                case 2 -> after(now, -delay());
                case 3 -> after(after(now, delay()) & (-1L << random.nextInt(bits)), random.nextInt(-1, 2));
                case 4 -> usesAnyTime ? anyTime() : after(now, random.nextInt(3));
                case 5 -> after(now, (1L << random.nextInt(bits + 1)) + random.nextInt(-1, 2));
                default -> after(now, delay());
            };
        }

        private long advance() {
            long first = first();
            long next = switch (random.nextInt(12)) {
                case 0 -> now;
                case 1 -> after(first, -1);
                case 2, 3, 4 -> ScriptTime.latestFiring(first, resolution);
                case 5 -> after(now, -delay());
                case 6 -> usesAnyTime && stepsBack ? anyTime() : after(now, delay());
                default -> after(now, delay() >> 4);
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

        private void addToMix(Action action, int weight) {
            for (int i = 0; i < weight; i++) {
                mix.add(action);
            }
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
