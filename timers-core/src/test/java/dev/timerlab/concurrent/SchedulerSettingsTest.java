package dev.timerlab.concurrent;

import static dev.timerlab.Threads.awaitUntil;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.loop.LoopFullException;
import dev.timerlab.loop.LoopStoppedException;
import dev.timerlab.loop.TimerLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The builder's settings, and what a scheduler tells of itself. */
@Timeout(60)
@SuppressWarnings("FutureReturnValueIgnored")
class SchedulerSettingsTest {
    private static final Runnable NOTHING = Thread::onSpinWait;

    private final Semaphore gate = new Semaphore(0);

    @Test
    void theFactoryMakesTheThreadsWhateverTheOrderOfTheSettings() throws Exception {
        try (TimerScheduler plain = TimerScheduler.create(2, work -> new Thread(work, "mine"));
                TimerScheduler built = TimerScheduler.builder()
                        .threadFactory(work -> new Thread(work, "mine"))
                        .loop(TimerLoop.builder())
                        .build()) {
            assertThat(plain.submit(() -> Thread.currentThread().getName()).get())
                    .isEqualTo("mine");
            assertThat(built.submit(() -> Thread.currentThread().getName()).get())
                    .isEqualTo("mine");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20_000})
    void aShutdownCanCancelTheDelayedTasksButStillRunsThoseThatAreDue(int delayed) throws Exception {
        TimerScheduler scheduler =
                TimerScheduler.builder().runDelayedTasksAfterShutdown(false).build();
        List<Future<?>> later = Stream.<Future<?>>generate(() -> scheduler.schedule(NOTHING, 1, HOURS))
                .limit(delayed)
                .toList();
        scheduler.execute(gate::acquireUninterruptibly);
        Future<String> due = scheduler.submit(() -> "ran");
        scheduler.shutdown();
        gate.release();
        assertThat(scheduler.awaitTermination(30, SECONDS)).isTrue();
        assertThat(due.get()).isEqualTo("ran");
        assertThat(later).allMatch(Future::isCancelled);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void periodicTasksCanGoOnAfterAShutdownUntilTheyAreStopped(boolean byCancelling) throws Exception {
        TimerScheduler scheduler = TimerScheduler.builder()
                .continuePeriodicTasksAfterShutdown(true)
                .build();
        Future<?> beat = scheduler.scheduleWithFixedDelay(gate::release, 0, 1, MILLISECONDS);
        scheduler.shutdown();
        gate.drainPermits();
        gate.acquire(3);
        assertThat(scheduler.isTerminated()).isFalse();
        if (byCancelling) {
            beat.cancel(false);
        } else {
            scheduler.shutdownNow();
        }
        assertThat(scheduler.awaitTermination(30, SECONDS)).isTrue();
    }

    @Test
    void aRefusalTellsFullFromStopped() {
        TimerScheduler scheduler = TimerScheduler.create(1, TimerLoop.builder().maxPending(1));
        scheduler.schedule(NOTHING, 1, HOURS);
        assertThatThrownBy(() -> scheduler.execute(NOTHING)).isInstanceOf(LoopFullException.class);
        scheduler.shutdownNow();
        assertThatThrownBy(() -> scheduler.execute(NOTHING)).isInstanceOf(LoopStoppedException.class);
        assertThat(scheduler.statistics().rejected()).isEqualTo(2);
    }

    @Test
    void aRejectionHandlerGetsTheFutureAndMayRunIt() throws Exception {
        List<Runnable> refused = new ArrayList<>();
        TimerScheduler scheduler = TimerScheduler.builder()
                .loop(TimerLoop.builder().maxPending(1))
                .rejectionHandler((task, refusal) -> {
                    refused.add(task);
                    task.run();
                })
                .build();
        scheduler.schedule(NOTHING, 1, HOURS);
        Future<Thread> overLimit = scheduler.submit(Thread::currentThread);
        assertThat(overLimit.get()).isSameAs(Thread.currentThread());
        scheduler.shutdownNow();
        Future<?> periodic = scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
        assertThat(periodic).isCancelled();
        assertThat(refused).isEqualTo(List.of(overLimit, periodic));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theStatisticsCountEachKindOfTask(int threads) {
        AtomicLong now = new AtomicLong();
        TimerScheduler scheduler =
                TimerScheduler.create(threads, TimerLoop.builder().clock(now::get));
        scheduler.schedule(NOTHING, 1, HOURS);
        scheduler.schedule(NOTHING, 1, HOURS).cancel(false);
        scheduler.schedule(NOTHING, 1, MILLISECONDS);
        scheduler.schedule(() -> gate.acquireUninterruptibly(), 3, MILLISECONDS);
        now.set(MILLISECONDS.toNanos(5));
        awaitUntil(() -> gate.hasQueuedThreads() && scheduler.statistics().completed() == 1);

        SchedulerStatistics counts = scheduler.statistics();
        assertThat(counts)
                .isEqualTo(new SchedulerStatistics(1, 1, 1, 1, 0, Duration.ofMillis(6), Duration.ofMillis(4)));
        assertThat(counts.meanLateness()).isEqualTo(Duration.ofMillis(3));
        assertThat(scheduler.toString())
                .endsWith("[Running, pending tasks = 1, active tasks = 1, completed tasks = 1, cancelled tasks = 1,"
                        + " rejected tasks = 0]");
        gate.release();
        scheduler.shutdownNow();
        awaitUntil(scheduler::isTerminated);
        assertThat(scheduler.toString()).contains("[Terminated, pending tasks = 0, active tasks = 0");
    }

    @Test
    void aVirtualSchedulerShowsWhatItsTasksThrew() {
        VirtualScheduler scheduler = TimerScheduler.virtual();
        scheduler.execute(() -> Integer.parseInt("first"));
        scheduler.scheduleAtFixedRate(() -> Integer.parseInt("second"), 1, 1, SECONDS);
        scheduler.submit(NOTHING);
        scheduler.advance(Duration.ofSeconds(5));
        assertThat(scheduler.failures())
                .satisfiesExactly(
                        failure -> assertThat(failure).hasMessageContaining("first"),
                        failure -> assertThat(failure).hasMessageContaining("second"));
    }
}
