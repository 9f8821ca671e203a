package dev.timerlab.loop;

import static dev.timerlab.loop.EventLoop.TURN_LIMIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The loop's turn, in virtual time. */
class VirtualLoopTest {
    private final List<String> log = new ArrayList<>();
    private final Queue<Long> eventTimes = new ArrayDeque<>();
    private final VirtualClock clock = new VirtualClock(0);
    private final TimerQueue<Runnable> queue = TimerQueues.create();
    private final EventSource events = new EventSource() {
        @Override
        public long nextEventTime() {
            return eventTimes.isEmpty() ? Long.MAX_VALUE : eventTimes.element();
        }

        @Override
        public void handleEvent(long now) {
            eventTimes.remove();
            log.add("event at " + now);
        }
    };
    private final EventLoop loop =
            new EventLoop(clock, new VirtualWaiter(clock, events), Timers.of(queue, Runnable::run));

    @ParameterizedTest
    @MethodSource("dev.timerlab.TimerQueues#names")
    void theClockJumpsFromTimerToTimerUnderAnyQueue(String name) {
        TimerQueue<Long> deadlines = TimerQueues.create(name);
        List.of(1L << 60, 5L, 1L << 30).forEach(deadline -> deadlines.schedule(deadline, deadline));
        List<Long> lateness = new ArrayList<>();
        Timers timers = Timers.of(deadlines, deadline -> lateness.add(clock.now() - deadline));
        new EventLoop(clock, new VirtualWaiter(clock, EventSource.NONE), timers).run();
        assertThat(lateness).hasSize(3).allMatch(late -> late >= 0 && late < deadlines.resolution());
    }

    @Test
    void eventsAndTimersComeInTimeOrderAndTimersWinATie() {
        eventTimes.addAll(List.of(5L, 10L, 30L));
        queue.schedule(10, logging("timer"));
        queue.schedule(20, logging("timer"));
        loop.run();
        assertThat(log).containsExactly("event at 5", "timer at 10", "event at 10", "timer at 20", "event at 30");
    }

    @Test
    void aTimerAtTheEndOfTimeNeverFires() {
        queue.schedule(Long.MAX_VALUE, logging("timer"));
        assertThat(loop.turn()).isFalse();
        assertThat(log).isEmpty();
        assertThat(clock.now()).isZero();
    }

    @Test
    void aPastDeadlineDoesNotMoveTheClockBack() {
        clock.advanceTo(100);
        queue.schedule(40, logging("timer"));
        loop.run();
        assertThat(log).containsExactly("timer at 100");
    }

    @Test
    void tasksRunInOrderBeforeTimersAndWithoutWaiting() {
        queue.schedule(0, logging("due"));
        queue.schedule(50, logging("later"));
        loop.execute(logging("first"));
        loop.execute(logging("second"));
        assertThat(loop.turn()).isTrue();
        loop.execute(logging("third"));
        loop.run();
        assertThat(log).containsExactly("first at 0", "second at 0", "due at 0", "third at 0", "later at 50");
    }

    @Test
    void aTimerThatRearmsItselfStarvesNoTask() {
        queue.schedule(0, () -> repeat(again -> queue.schedule(0, again)));
        loop.turn();
        assertThat(log).hasSize(TURN_LIMIT);
        loop.execute(logging("task"));
        loop.turn();
        assertThat(log.indexOf("task at 0")).isEqualTo(TURN_LIMIT);
    }

    @Test
    void aTaskThatResubmitsItselfStarvesNoTimer() {
        loop.execute(() -> repeat(loop));
        queue.schedule(0, logging("timer"));
        loop.turn();
        assertThat(log.indexOf("timer at 0")).isEqualTo(TURN_LIMIT);
    }

    @Test
    void stoppingEndsTheRunAfterTheTurnAndForGood() {
        queue.schedule(10, loop::stop);
        queue.schedule(10, logging("same turn"));
        queue.schedule(20, logging("next turn"));
        loop.run();
        loop.execute(logging("task"));
        loop.run();
        assertThat(log).containsExactly("same turn at 10");
    }

    @Test
    void theLoopRunsOnAfterATaskOrACallbackThrows() {
        Runnable failing = () -> EventSource.NONE.handleEvent(0);
        loop.execute(failing);
        queue.schedule(10, failing);
        queue.schedule(10, logging("timer"));
        assertThatIllegalStateException().isThrownBy(loop::run);
        assertThatIllegalStateException().isThrownBy(loop::run);
        loop.run();
        assertThat(log).containsExactly("timer at 10");
    }

    private Runnable logging(String name) {
        return () -> log.add(name + " at " + clock.now());
    }

    private void repeat(Executor executor) {
        log.add("repeat");
        executor.execute(() -> repeat(executor));
    }
}
