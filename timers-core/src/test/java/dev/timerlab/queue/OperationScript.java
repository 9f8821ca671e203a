package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.TimerQueue;
import dev.timerlab.queue.ScriptStep.Reach;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Plays {@link ScriptStep}s on a queue under a {@link ContractOracle}, with a clock of its own and a check after every step. */
final class OperationScript {
    /** Where clocks start: both extremes, either side of zero, and before a carry into a high bit. */
    static final List<Long> ORIGINS = List.of(
            Long.MIN_VALUE, -(1L << 50) - 3, -100L, 0L, (1L << 62) - 100, Long.MAX_VALUE - (1L << 33), Long.MAX_VALUE);

    private static final List<Long> EXTREMES =
            List.of(Long.MIN_VALUE, Long.MIN_VALUE + 1, -1L, 0L, Long.MAX_VALUE - 1, Long.MAX_VALUE);

    private static final class CallbackFailure extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final ContractOracle model;
    private final long origin;
    private final Runnable check;

    private long now;
    private long lastTime;
    private boolean inCallback;

    /** The check runs after every step, those inside callbacks too. */
    OperationScript(TimerQueue<Integer> queue, long origin, Runnable check) {
        this.model = new ContractOracle(queue);
        this.origin = origin;
        this.check = check;
        now = origin;
        lastTime = origin;
    }

    /** Plays random steps, then drains the queue. */
    void playRandom(long seed, int length) {
        SplittableRandom random = new SplittableRandom(seed);
        play(Stream.generate(() -> ScriptStep.random(random)).limit(length).toList());
    }

    /** Plays the steps, then drains the queue. */
    void play(List<ScriptStep> steps) {
        steps.forEach(this::apply);
        model.checkContents();
        model.expire(Long.MAX_VALUE);
        check.run();
        assertThat(model.queue.size()).isZero();
    }

    private void apply(ScriptStep step) {
        SplittableRandom random = new SplittableRandom(step.noise());
        long time = time(step.reach(), random);
        switch (step.action()) {
            case SCHEDULE -> model.schedule(time);
            case SCHEDULE_BURST -> {
                for (int left = random.nextInt(50); left > 0; left--) {
                    model.schedule(time(step.reach(), random));
                }
            }
            case RESCHEDULE -> model.reschedule(pick(random), time);
            case CANCEL -> model.cancel(pick(random));
            case POLL -> model.poll(moveClock(time));
            case POLL_WHEN_ASKED -> model.poll(moveClock(Math.max(now, model.queue.nextPollTime())));
            case EXPIRE -> model.expire(moveClock(time));
            case EXPIRE_REENTRANT -> expireReentrantly(moveClock(time), random);
            case EXPIRE_THROWING -> expireThrowing(moveClock(time), random);
            case STEP_BACK -> model.poll(moveClock(random.nextBoolean() ? origin : time(Reach.PAST, random)));
            case VISIT -> model.checkContents();
            case CLEAR -> model.clear();
        }
        check.run();
    }

    private void expireReentrantly(long time, SplittableRandom random) {
        boolean nested = inCallback;
        inCallback = true;
        model.expire(time, random.nextInt(12), () -> {
            if (!nested) {
                apply(ScriptStep.random(random));
            }
        });
        inCallback = nested;
    }

    private void expireThrowing(long time, SplittableRandom random) {
        try {
            model.expire(time, Integer.MAX_VALUE, () -> {
                if (random.nextInt(3) == 0) {
                    throw new CallbackFailure();
                }
            });
        } catch (CallbackFailure expected) {
            model.checkContents();
        }
    }

    /** A clock that runs to the end of time starts again, or else everything after would be due at once. */
    private long moveClock(long time) {
        now = time == Long.MAX_VALUE ? origin : time;
        return time;
    }

    private long time(Reach reach, SplittableRandom random) {
        long tick = model.queue.resolution();
        lastTime = switch (reach) {
            case TIE -> lastTime;
            case NOW -> now;
            case NEAR -> Polling.plus(now, random.nextLong(8 * tick));
            case MEDIUM -> Polling.plus(now, random.nextLong(tick << random.nextInt(4, 17)));
            case FAR -> Polling.plus(now, random.nextLong() >>> random.nextInt(1, Long.SIZE));
            case PAST -> Polling.plus(now, -random.nextLong(tick << random.nextInt(17)) - 1);
            case EXTREME -> EXTREMES.get(random.nextInt(EXTREMES.size()));
        };
        return lastTime;
    }

    /** Picks a timer: usually a pending one, sometimes one that has ended. */
    private int pick(SplittableRandom random) {
        if (model.scheduled() == 0) {
            return model.schedule(now);
        }
        int recent = Math.min(model.scheduled(), 4 * model.queue.size() + 4);
        int number = random.nextInt(model.scheduled());
        for (int tries = 0; tries < 6 && !model.isPending(number); tries++) {
            number = model.scheduled() - 1 - random.nextInt(recent);
        }
        return number;
    }
}
