package dev.timerlab.internal;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.concurrent.TimerScheduler;
import dev.timerlab.loop.EventSource;
import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import dev.timerlab.loop.TimerLoop;
import dev.timerlab.loop.VirtualClock;
import dev.timerlab.loop.VirtualWaiter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The events that recorders rely on, as an observer receives them. */
class LoopProbeTest {
    private final Log log = new Log();
    private final LoopBuilder observed =
            LoopAccess.observed(TimerLoop.builder().errorHandler(failure -> {}), clock -> log);
    private final VirtualClock clock = new VirtualClock(0);
    private final Runnable task = Thread::onSpinWait;

    @Test
    void aOneShotTimerIsStartedOrCancelled() {
        TimerLoop loop = virtualLoop();
        LoopTimer fired = loop.schedule(task, 5, NANOSECONDS);
        LoopTimer cancelled = loop.schedule(task, 5, NANOSECONDS);
        LoopTimer refused = loop.schedule(task, 5, NANOSECONDS, run -> {
            throw new RejectedExecutionException();
        });
        fired.reset(7, NANOSECONDS);
        cancelled.cancel();
        loop.run();
        LoopTimer abandoned = loop.schedule(task, 1, HOURS);
        loop.close();
        assertThat(log.of(fired)).containsExactly("scheduled", "moved", "started", "finished");
        assertThat(List.of(cancelled, refused, abandoned))
                .allSatisfy(timer -> assertThat(log.of(timer)).containsExactly("scheduled", "cancelled"));
        assertThat(log.tasks).containsOnly(task);
        assertThat(log.ends).isOne();
    }

    @Test
    void aPeriodicTimerIsScheduledAgainOnlyAfterEachRunEvenIfItIsResetMeanwhile() {
        TimerLoop loop = virtualLoop();
        Queue<Runnable> worker = new ArrayDeque<>();
        LoopTimer timer = loop.repeat(task, 1, 1, NANOSECONDS, Repeat.FIXED_DELAY, worker::add);
        loop.run();
        timer.reset(9, NANOSECONDS);
        worker.remove().run();
        assertThat(timer.deadline()).hasValue(10);
        loop.run();
        timer.cancel();
        worker.remove().run();
        assertThat(log.of(timer)).containsExactly("scheduled", "started", "finished", "scheduled", "cancelled");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aSchedulersPeriodicTaskIsReportedUnwrappedUntilItDies(int threads) {
        AtomicInteger runs = new AtomicInteger();
        Runnable dying = () -> assertThat(runs.incrementAndGet()).isOne();
        try (TimerScheduler scheduler = TimerScheduler.create(threads, observed)) {
            Future<?> future = scheduler.scheduleAtFixedRate(dying, 0, 1, NANOSECONDS);
            assertThat(future).failsWithin(1, HOURS);
        }
        assertThat(log.events.values())
                .containsExactly(List.of("scheduled", "started", "finished", "scheduled", "started", "died"));
        assertThat(log.tasks).containsOnly(dying);
    }

    private TimerLoop virtualLoop() {
        return observed.clock(clock)
                .waiter(same -> new VirtualWaiter(clock, EventSource.NONE))
                .build();
    }

    private static final class Log implements TimerObserver {
        final IdentityHashMap<Object, List<String>> events = new IdentityHashMap<>();
        final List<Object> tasks = new ArrayList<>();
        int ends;

        List<String> of(Object timer) {
            return events.computeIfAbsent(timer, unused -> new ArrayList<>());
        }

        @Override
        public void scheduled(Object timer, Object task, long deadline) {
            tasks.add(task);
            of(timer).add("scheduled");
        }

        @Override
        public void moved(Object timer, long deadline) {
            of(timer).add("moved");
        }

        @Override
        public void cancelled(Object timer) {
            of(timer).add("cancelled");
        }

        @Override
        public void started(Object timer) {
            of(timer).add("started");
        }

        @Override
        public void finished(Object timer, boolean periodicDied) {
            of(timer).add(periodicDied ? "died" : "finished");
        }

        @Override
        public void ended() {
            ends++;
        }
    }
}
