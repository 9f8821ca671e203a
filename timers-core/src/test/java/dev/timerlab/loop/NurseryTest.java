package dev.timerlab.loop;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.FailingQueue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The work and the memory that many distant timers cost. The test takes the loop's turns itself, and counts the work. */
class NurseryTest {
    private static final Runnable NOTHING = Thread::onSpinWait;
    private static final int LARGE = Sizes.STRIPED.largeQueue();
    private static final int MANY = 200_000;

    private final VirtualClock clock = new VirtualClock(0);
    private final FailingQueue<LoopTimer> queue = new FailingQueue<>();
    private final List<Throwable> errors = new ArrayList<>();
    private final TimerLoop loop = TimerLoop.builder()
            .clock(clock)
            .queue(() -> queue)
            .errorHandler(errors::add)
            .build();

    @Test
    void inASmallQueueEveryTimerIsFiledAtOnce() {
        set(LARGE, HOURS.toNanos(1));
        assertThat(queue.size()).isEqualTo(LARGE);
        assertThat(turn()).isGreaterThan(SECONDS.toNanos(1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void timeoutsThatAreCancelledYoungNeverReachALargeQueue(boolean oldestFirst) {
        SplittableRandom random = new SplittableRandom(1);
        set(LARGE, DAYS.toNanos(1));
        List<LoopTimer> timeouts = set(20_000, HOURS.toNanos(1));
        for (int i = 0; i < 2 * MANY; i++) {
            int index = oldestFirst ? i % timeouts.size() : random.nextInt(timeouts.size());
            timeouts.get(index).cancel();
            timeouts.set(index, loop.scheduleAt(NOTHING, HOURS.toNanos(1)));
            if (i % 1000 == 0) {
                clock.advanceTo(clock.now() + 200_000);
                turn();
            }
        }
        assertThat(queue.schedules).hasValue(LARGE);
        assertThat(held()).isLessThanOrEqualTo(3 * loop.pending());
        assertThat(new HashSet<>(loop.stopNow()))
                .hasSize(LARGE + timeouts.size())
                .containsAll(timeouts.subList(0, 100));
    }

    @Test
    void aNearTimerOvertakesThoseThatWait() {
        set(MANY, HOURS.toNanos(1));
        LoopTimer near = loop.scheduleAt(NOTHING, 0);
        turn();
        assertThat(near.status()).isEqualTo(LoopTimer.Status.FIRED);
        assertThat(queue.schedules).hasValue(LARGE + 1);
    }

    @Test
    void timersThatAreMovedEarlierAndFireAreNotKept() {
        set(LARGE, DAYS.toNanos(1));
        for (int round = 0; round < 100; round++) {
            set(1000, DAYS.toNanos(1)).forEach(timer -> timer.reset(0, SECONDS));
            runUntil(clock.now(), 0);
            assertThat(held()).isLessThanOrEqualTo(3 * LARGE);
        }
        runUntil(MILLISECONDS.toNanos(100), 0);
        assertThat(held()).isEqualTo(LARGE);
    }

    /** The one timer that is due soon comes first or last, and each turn takes a millisecond. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBusyLoopFilesThemInSmallStepsAndInTime(boolean soonComesFirst) {
        long soon = MILLISECONDS.toNanos(soonComesFirst ? 210 : 700);
        set(soonComesFirst ? LARGE : MANY, HOURS.toNanos(1));
        long[] firedAt = {0};
        loop.scheduleAt(() -> firedAt[0] = clock.now(), soon);
        set(soonComesFirst ? MANY : 0, HOURS.toNanos(1));
        while (firedAt[0] == 0) {
            int before = queue.schedules.get();
            clock.advanceTo(clock.now() + MILLISECONDS.toNanos(1));
            turn();
            assertThat(queue.schedules.get() - before).isLessThan(5000);
        }
        assertThat(firedAt[0]).isEqualTo(soon);
    }

    @Test
    void afterAStallPastADeadlineTheTimersStillFireInOrder() {
        List<Integer> fired = new ArrayList<>();
        IntStream.range(0, 20_000).forEach(i -> loop.scheduleAt(() -> fired.add(i), SECONDS.toNanos(5) + i / 100));
        turn();
        loop.scheduleAt(() -> fired.add(20_000), SECONDS.toNanos(6));
        clock.advanceTo(SECONDS.toNanos(6));
        runUntil(clock.now(), 0);
        assertThat(fired).isEqualTo(IntStream.rangeClosed(0, 20_000).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aCancelledTimerIsLetGoWithinThePromisedTime(int millisPerTurn) {
        LoopTimer newest = set(MANY, HOURS.toNanos(1)).get(MANY - 1);
        newest.cancel();
        runUntil(MILLISECONDS.toNanos(100) + 1000L * MANY, MILLISECONDS.toNanos(millisPerTurn));
        assertThat(held()).isEqualTo(MANY - 1);
    }

    @Test
    void onceTheyAreFiledTheLoopSleepsAndACancelTouchesOnlyItsOwnTimer() {
        List<LoopTimer> timers = set(MANY, HOURS.toNanos(1));
        runUntil(SECONDS.toNanos(1), 0);
        timers.get(MANY / 2).cancel();
        assertThat(turn()).isGreaterThan(SECONDS.toNanos(60));
        assertThat(queue.size()).isEqualTo(MANY - 1);
        assertThat(queue.schedules).hasValue(MANY);
    }

    @Test
    void aQueueWithNoRoomLosesNoTimerAndIsTriedAgainAfterAPause() {
        List<LoopTimer> timers = set(20_000, SECONDS.toNanos(5));
        queue.full = true;
        runUntil(SECONDS.toNanos(1), 0);
        assertThat(queue.failures).hasValueBetween(50, 500);
        assertThat(errors).singleElement().isInstanceOf(OutOfMemoryError.class);
        queue.full = false;
        runUntil(SECONDS.toNanos(5), 0);
        assertThat(timers).allMatch(timer -> timer.status() == LoopTimer.Status.FIRED);
    }

    private List<LoopTimer> set(int count, long deadline) {
        List<LoopTimer> timers = new ArrayList<>();
        IntStream.range(0, count).forEach(i -> timers.add(loop.scheduleAt(NOTHING, deadline)));
        turn();
        return timers;
    }

    /** Fires what is due, and returns when the loop would wake next. */
    private long turn() {
        loop.timers.expire(clock.now(), EventLoop.TURN_LIMIT);
        return loop.timers.nextPollTime();
    }

    private void runUntil(long time, long nanosPerTurn) {
        for (long next = turn(); (next = Math.max(next, clock.now() + nanosPerTurn)) <= time; next = turn()) {
            clock.advanceTo(next);
        }
    }

    private int held() {
        return loop.timers.list().size();
    }
}
