package dev.timerlab.loop;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.timerlab.TimerQueues;
import dev.timerlab.loop.LoopTimer.Status;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Timers and their faults in virtual time, on every queue. The log is in whole seconds, which hides a wheel's tick. */
@ParameterizedClass
@MethodSource("dev.timerlab.TimerQueues#names")
class TimerLoopTest {
    private static final long START = -SECONDS.toNanos(50);

    private final VirtualClock clock = new VirtualClock(START);
    private final List<String> log = new ArrayList<>();
    private final List<Throwable> errors = new ArrayList<>();
    private final List<LoopTimer> timers = new ArrayList<>();
    private final LoopBuilder settings;
    private final TimerLoop loop;

    TimerLoopTest(String queue) {
        settings = TimerLoop.builder()
                .queue(() -> TimerQueues.create(queue))
                .clock(clock)
                .waiter(same -> new VirtualWaiter(clock, EventSource.NONE))
                .errorHandler(errors::add);
        loop = settings.build();
    }

    @Test
    void aOneShotTimerFiresOnceAndThenCannotBeChanged() {
        LoopTimer timer = loop.schedule(logging("a"), 5, SECONDS);
        assertThat(timer.deadline()).hasValue(START + SECONDS.toNanos(5));
        assertThat(loop.pending()).isOne();
        loop.run();
        assertThat(timer.cancel()).isFalse();
        assertThat(timer.reset(1, SECONDS)).isFalse();
        loop.run();
        assertThat(log).containsExactly("a 5");
        assertThat(timer.status()).isEqualTo(Status.FIRED);
        assertThat(timer.deadline()).isEmpty();
        assertThat(loop.pending()).isZero();
    }

    @Test
    void changesCountFromInsideAndOutsideTheLoop() {
        for (Executor where : List.<Executor>of(Runnable::run, loop)) {
            long before = seconds();
            List<LoopTimer> three = List.of(
                    loop.schedule(logging("cancelled"), 5, SECONDS),
                    loop.schedule(logging("later"), 5, SECONDS),
                    loop.schedule(logging("earlier"), 5, SECONDS));
            where.execute(() -> {
                assertThat(three.get(0).cancel()).isTrue();
                assertThat(three.get(0).cancel()).isFalse();
                assertThat(three.get(1).reset(9, SECONDS)).isTrue();
                assertThat(three.get(2).reset(2, SECONDS)).isTrue();
            });
            loop.run();
            assertThat(log).containsExactly("earlier " + (before + 2), "later " + (before + 9));
            assertThat(three.get(0).status()).isEqualTo(Status.CANCELLED);
            log.clear();
        }
        assertThat(errors).isEmpty();
    }

    @Test
    void hugeDelaysSaturateAndNegativeOnesAreDueNow() {
        clock.advanceTo(SECONDS.toNanos(50));
        for (TimeUnit unit : TimeUnit.values()) {
            loop.schedule(logging("never"), Long.MAX_VALUE, unit);
        }
        loop.repeat(logging("once"), Long.MIN_VALUE, Long.MAX_VALUE, DAYS, Repeat.FIXED_RATE_CATCH_UP);
        loop.schedule(loop::stop, 1, DAYS);
        loop.run();
        assertThat(log).containsExactly("once 100");
        assertThat(loop.whenStopped().join()).hasSize(TimeUnit.values().length + 1);
    }

    @Test
    void theEarliestDeadlinesAreNotMistakenForEndings() {
        for (int above = 0; above < 8; above++) {
            loop.scheduleAt(logging("past"), Long.MIN_VALUE + above);
        }
        loop.run();
        assertThat(log).hasSize(8).containsOnly("past 0");
    }

    @Test
    void aFixedRateDoesNotDriftWhenEveryRunIsLate() {
        timers.add(loop.repeat(slowUntil(1000, run -> 3), 100, 100, SECONDS, Repeat.FIXED_RATE_CATCH_UP));
        loop.run();
        assertThat(log).hasSize(1000).endsWith("run 100000");
    }

    @Test
    void catchingUpMakesEveryRunThatAStallMissed() {
        assertThat(runsAroundAStall(Repeat.FIXED_RATE_CATCH_UP))
                .containsExactly("run 10", "run 45", "run 45", "run 45", "run 50");
    }

    @Test
    void aTimerThatCannotKeepItsRateDoesNotHoldOthersBack() {
        timers.add(loop.repeat(slowUntil(100, run -> 10), 0, 1, SECONDS, Repeat.FIXED_RATE_CATCH_UP));
        loop.schedule(logging("other"), 55, SECONDS);
        loop.run();
        assertThat(log).contains("other 60");
    }

    @Test
    void skippingKeepsTheBeatAndLeavesOutWhatAStallMissed() {
        assertThat(runsAroundAStall(Repeat.FIXED_RATE_SKIP))
                .containsExactly("run 10", "run 50", "run 60", "run 70", "run 80");
    }

    @Test
    void aFixedDelayCountsFromTheEndOfARun() {
        assertThat(runsAroundAStall(Repeat.FIXED_DELAY))
                .containsExactly("run 10", "run 55", "run 65", "run 75", "run 85");
    }

    @Test
    void aPeriodOfZeroOrLessIsRefused() {
        for (long period : new long[] {0, -1, Long.MIN_VALUE}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> loop.repeat(logging("a"), 0, period, SECONDS, Repeat.FIXED_DELAY));
        }
        assertThat(loop.pending()).isZero();
    }

    @Test
    void aResetDuringARunSetsTheNextOne() {
        Runnable body = slowUntil(3, run -> 0);
        Runnable resetting = () -> {
            body.run();
            if (log.size() == 1) {
                timers.get(0).reset(30, SECONDS);
                timers.get(0).reset(3, SECONDS);
            }
        };
        timers.add(loop.repeat(resetting, 10, 10, SECONDS, Repeat.FIXED_RATE_CATCH_UP));
        loop.run();
        assertThat(log).containsExactly("run 10", "run 13", "run 23");
    }

    @Test
    void theWaitAfterASlowCallbackCountsFromAFreshClock() {
        loop.schedule(() -> clock.advanceTo(clock.now() + SECONDS.toNanos(30)), 0, SECONDS);
        loop.schedule(logging("next"), 50, SECONDS);
        loop.run();
        assertThat(log).containsExactly("next 50");
    }

    @Test
    void failuresAreReportedAndLaterTimersRun() {
        Executor refusing = task -> {
            throw new RejectedExecutionException("refused");
        };
        loop.execute(failing("task"));
        loop.schedule(failing("callback"), 1, SECONDS);
        loop.schedule(failing("worker"), 2, SECONDS, Runnable::run);
        loop.schedule(logging("lost"), 3, SECONDS, refusing);
        timers.add(loop.repeat(failing("periodic"), 4, 2, SECONDS, Repeat.FIXED_DELAY));
        timers.add(loop.repeat(logging("lost"), 5, 2, SECONDS, Repeat.FIXED_DELAY, refusing));
        loop.schedule(() -> timers.forEach(LoopTimer::cancel), 7_500, MILLISECONDS);
        loop.schedule(logging("last"), 9, SECONDS);
        loop.run();
        assertThat(errors)
                .extracting(Throwable::getMessage)
                .containsExactly("task", "callback", "worker", "refused", "periodic", "refused", "periodic", "refused");
        assertThat(log).containsExactly("last 9");
    }

    @Test
    void aWorkersRunsNeverOverlapEvenAfterAReset() {
        Queue<Runnable> worker = new ArrayDeque<>();
        LoopTimer timer = loop.repeat(logging("run"), 1, 1, SECONDS, Repeat.FIXED_RATE_CATCH_UP, worker::add);
        loop.run();
        loop.execute(() -> timer.reset(0, SECONDS));
        loop.run();
        assertThat(worker).hasSize(1);
        worker.remove().run();
        loop.run();
        assertThat(timer.cancel()).isTrue();
        worker.remove().run();
        loop.run();
        assertThat(log).containsExactly("run 1");
        assertThat(worker).isEmpty();
    }

    @Test
    void theLimitRefusesATimerUntilAnotherEnds() {
        TimerLoop limited = settings.maxPending(2).build();
        LoopTimer first = limited.schedule(logging("a"), 1, SECONDS);
        limited.schedule(logging("b"), 2, SECONDS);
        assertThatExceptionOfType(RejectedExecutionException.class)
                .isThrownBy(() -> limited.schedule(logging("c"), 3, SECONDS))
                .withMessageContaining("limit of 2");
        first.cancel();
        limited.schedule(logging("d"), 4, SECONDS);
        limited.run();
        assertThat(log).containsExactly("b 2", "d 4");
    }

    @Test
    void stoppingFinishesTheTurnAndItsTasksAndReturnsTheRest() {
        Runnable stopping = () -> {
            loop.stop();
            loop.execute(logging("task"));
            timers.add(loop.schedule(logging("never"), 0, SECONDS));
            timers.get(2).reset(1, SECONDS);
        };
        timers.add(loop.schedule(logging("never"), 9, SECONDS));
        timers.add(loop.repeat(stopping, 1, 5, SECONDS, Repeat.FIXED_DELAY));
        loop.schedule(logging("same turn"), 1, SECONDS);
        loop.run();
        assertThat(log).containsExactly("same turn 1", "task 1");
        assertAbandoned(loop.whenStopped().join());
    }

    @Test
    void stoppingAtOnceStartsNothingMore() {
        List<LoopTimer> returned = new ArrayList<>();
        Runnable stopping = () -> {
            loop.execute(logging("task"));
            returned.addAll(loop.stopNow());
            loop.dispatch(logging("event"));
            loop.schedule(logging("refused, which is no failure"), 0, SECONDS);
        };
        for (int i = 0; i < 3; i++) {
            timers.add(loop.repeat(stopping, 1, 5, SECONDS, Repeat.FIXED_DELAY));
        }
        loop.run();
        assertThat(log).isEmpty();
        assertThat(loop.whenStopped().join()).isEmpty();
        assertThat(loop.stopNow()).isEmpty();
        assertAbandoned(returned);
    }

    @Test
    void aLoopThatNeverRanEndsWhenItIsClosed() {
        timers.add(loop.schedule(logging("never"), 0, SECONDS));
        loop.close();
        loop.run();
        assertThat(log).isEmpty();
        assertAbandoned(loop.whenStopped().join());
    }

    @Test
    void stoppingWhenIdleLetsPendingTimersFire() {
        loop.schedule(logging("last"), 3, SECONDS);
        loop.stopWhenIdle();
        assertThatExceptionOfType(RejectedExecutionException.class)
                .isThrownBy(() -> loop.schedule(logging("new"), 1, SECONDS));
        assertThat(loop.isStopping()).isFalse();
        loop.run();
        assertThat(log).containsExactly("last 3");
        assertThat(loop.whenStopped()).isCompletedWithValue(List.of());
    }

    @Test
    void oneThreadRunsTheLoopAtATime() {
        loop.execute(() -> assertThatIllegalStateException().isThrownBy(loop::run));
        loop.execute(() -> assertThatIllegalStateException().isThrownBy(loop::start));
        loop.execute(() -> log.add("in loop: " + loop.inLoop()));
        loop.run();
        assertThat(errors).isEmpty();
        assertThat(log).containsExactly("in loop: true");
        assertThat(loop.inLoop()).isFalse();
    }

    @Test
    void moreTimersThanTheInboxHoldsAreTakenBeforeTheLoopRuns() {
        for (int i = 0; i < 50 * Sizes.STRIPED.mostCopied(); i++) {
            loop.schedule(logging("a"), i, NANOSECONDS);
        }
        loop.run();
        assertThat(log).hasSize(50 * Sizes.STRIPED.mostCopied());
    }

    @Test
    void aReusableTimerFiresOnceForEachTimeThatItIsArmed() {
        List<Long> seconds = new ArrayList<>();
        LoopTimer timer = loop.reusable(() -> seconds.add(NANOSECONDS.toSeconds(clock.now() - START)));
        timer.reset(Duration.ofSeconds(2));
        loop.schedule(() -> timer.reset(Duration.ofSeconds(3)), Duration.ofSeconds(10));
        loop.schedule(() -> timer.reset(Duration.ofSeconds(3)), Duration.ofSeconds(20));
        loop.schedule(() -> timer.reset(Long.MAX_VALUE, DAYS), Duration.ofSeconds(21));
        loop.repeat(timer::cancel, Duration.ofSeconds(30), Duration.ofDays(365_000), Repeat.FIXED_DELAY);
        loop.schedule(loop::stop, Duration.ofSeconds(40));
        loop.run();
        assertThat(seconds).containsExactly(2L, 13L);
        assertThat(timer.reset(Duration.ZERO)).isFalse();
    }

    private void assertAbandoned(List<LoopTimer> returned) {
        assertThat(errors).isEmpty();
        assertThat(returned).containsExactlyInAnyOrderElementsOf(timers);
        assertThat(returned).allMatch(timer -> timer.status() == Status.ABANDONED && !timer.cancel());
        assertThat(loop.pending()).isZero();
        assertThatExceptionOfType(RejectedExecutionException.class)
                .isThrownBy(() -> loop.schedule(logging("new"), 1, SECONDS));
        assertThatExceptionOfType(RejectedExecutionException.class).isThrownBy(() -> loop.execute(logging("new")));
    }

    private List<String> runsAroundAStall(Repeat repeat) {
        timers.add(loop.repeat(slowUntil(5, run -> run == 1 ? 35 : 0), 10, 10, SECONDS, repeat));
        loop.run();
        return log;
    }

    /** A callback whose runs take some seconds, and which cancels the first timer in its last. */
    private Runnable slowUntil(int runs, IntUnaryOperator secondsOfRun) {
        return () -> {
            logging("run").run();
            clock.advanceTo(clock.now() + SECONDS.toNanos(secondsOfRun.applyAsInt(log.size())));
            if (log.size() == runs) {
                timers.get(0).cancel();
            }
        };
    }

    private Runnable logging(String name) {
        return () -> log.add(name + " " + seconds());
    }

    private long seconds() {
        return NANOSECONDS.toSeconds(clock.now() - START);
    }

    private static Runnable failing(String message) {
        return () -> {
            throw new AssertionError(message);
        };
    }
}
