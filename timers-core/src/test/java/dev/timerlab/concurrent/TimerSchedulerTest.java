package dev.timerlab.concurrent;

import static dev.timerlab.Threads.awaitCollected;
import static dev.timerlab.Threads.awaitUntil;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.TimerLoop;
import dev.timerlab.loop.Waiter;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the JDK's scheduler does not do. */
@Timeout(60)
@SuppressWarnings("FutureReturnValueIgnored")
class TimerSchedulerTest {
    private final VirtualScheduler virtual = TimerScheduler.virtual();
    private final List<String> log = new ArrayList<>();

    @Test
    void cancellingFreesTheTaskAndThenTheFuture() {
        try (TimerScheduler scheduler = TimerScheduler.create()) {
            Runnable task = new Semaphore(0)::release;
            WeakReference<Runnable> taskReference = new WeakReference<>(task);
            List<Future<?>> futures = new ArrayList<>(
                    List.of(scheduler.schedule(task, 1, HOURS), scheduler.scheduleAtFixedRate(task, 1, 1, HOURS)));
            task = null;
            futures.forEach(future -> future.cancel(false));
            assertThat(scheduler.pending()).isZero();
            awaitCollected(taskReference);
            while (!futures.isEmpty()) {
                awaitCollected(new WeakReference<>(futures.remove(0)));
            }
        }
    }

    @Test
    void aBusyPoolsBacklogIsLimitedAndIsFreedByACancel() {
        Semaphore gate = new Semaphore(0);
        try (TimerScheduler scheduler =
                TimerScheduler.create(2, TimerLoop.builder().maxPending(3))) {
            try {
                scheduler.execute(gate::acquireUninterruptibly);
                scheduler.execute(gate::acquireUninterruptibly);
                awaitUntil(() -> gate.getQueueLength() == 2);
                List<Future<?>> due = new ArrayList<>();
                for (int i = 0; i < 3; i++) {
                    due.add(scheduler.submit(logging("never")));
                }
                assertThatExceptionOfType(RejectedExecutionException.class)
                        .isThrownBy(() -> scheduler.execute(logging("refused")));
                due.forEach(future -> future.cancel(false));
                assertThat(scheduler.pending()).isZero();
                while (!due.isEmpty()) {
                    awaitCollected(new WeakReference<>(due.remove(0)));
                }
            } finally {
                gate.release(2);
            }
        }
        assertThat(log).isEmpty();
    }

    /** The clock moves only while the loop waits, and never past the promised time. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBusyPoolLetsACancelledFutureGoWithinThePromisedTime(boolean aTaskIsDue) {
        int timeouts = 100_000;
        AtomicLong now = new AtomicLong();
        AtomicLong horizon = new AtomicLong();
        LoopBuilder settings = TimerLoop.builder().clock(now::get).waiter(clock -> new Waiter() {
            @Override
            public boolean await(long deadline) {
                if (deadline > horizon.get()) {
                    LockSupport.parkNanos(100_000);
                } else {
                    now.accumulateAndGet(deadline, Math::max);
                }
                return true;
            }

            @Override
            public void wake() {}
        });
        Semaphore gate = new Semaphore(0);
        TimerScheduler scheduler = TimerScheduler.create(2, settings);
        try {
            for (int i = 0; i < (aTaskIsDue ? 3 : 2); i++) {
                scheduler.execute(gate::acquireUninterruptibly);
            }
            awaitUntil(() -> gate.getQueueLength() == 2);
            WeakReference<Future<?>> watched = null;
            for (int i = 0; i < timeouts; i++) {
                watched = new WeakReference<>(scheduler.schedule(Thread::onSpinWait, 1, HOURS));
            }
            // These push it out of the inbox, where a cancelled task is simply dropped.
            for (int i = 0; i < timeouts; i++) {
                scheduler.schedule(Thread::onSpinWait, 1, HOURS);
            }
            watched.get().cancel(false);
            horizon.set(MILLISECONDS.toNanos(100) + 1000L * scheduler.pending());
            awaitCollected(watched);
        } finally {
            scheduler.shutdownNow();
            gate.release(3);
        }
    }

    @Test
    void aTaskThatIsBothKindsIsRunAsWhatItWasGivenAs() throws Exception {
        class Both implements Runnable, Callable<String> {
            @Override
            public void run() {
                log.add("run");
            }

            @Override
            public String call() {
                return "called";
            }
        }
        Future<?> run = virtual.submit((Runnable) new Both());
        Future<String> called = virtual.submit((Callable<String>) new Both());
        virtual.advance(Duration.ZERO);
        assertThat(run.get()).isNull();
        assertThat(called.get()).isEqualTo("called");
        assertThat(log).containsExactly("run");
    }

    @Test
    void withNoThreadsToKeepItHasOneOnlyWhileItHasTasks() throws Exception {
        try (TimerScheduler scheduler = TimerScheduler.create(0)) {
            Future<?> far = scheduler.scheduleAtFixedRate(logging("never"), 1, 1, HOURS);
            Thread first = scheduler.submit(Thread::currentThread).get();
            assertThat(scheduler
                            .schedule(Thread::currentThread, 120, MILLISECONDS)
                            .get())
                    .isSameAs(first);
            far.cancel(false);
            first.join();
            for (int i = 0; i < 2000; i++) {
                assertThat(scheduler.submit(Thread::currentThread).get()).isNotSameAs(first);
            }
        }
        assertThatIllegalArgumentException().isThrownBy(() -> TimerScheduler.create(-1));
    }

    @Test
    void futuresThatAreDueTogetherDoNotCompareAsEqual() {
        List<ScheduledFuture<?>> futures = List.of(
                virtual.schedule(logging("a"), 1, HOURS),
                virtual.scheduleAtFixedRate(logging("b"), 1, 1, HOURS),
                virtual.schedule(logging("c"), 1, HOURS));
        assertThat(new ArrayList<>(new TreeSet<>(futures))).isEqualTo(futures);
        assertThat(futures.get(0).compareTo(TimerScheduler.virtual().schedule(logging("d"), 1, HOURS)))
                .isNotZero();
    }

    @Test
    void cancellingTheLastTaskAfterShutdownTerminates() throws Exception {
        TimerScheduler scheduler = TimerScheduler.create();
        Future<?> last = scheduler.schedule(logging("never"), 1, HOURS);
        scheduler.shutdown();
        assertThat(scheduler.isTerminated()).isFalse();
        last.cancel(false);
        assertThat(scheduler.awaitTermination(30, SECONDS)).isTrue();
    }

    @Test
    void anInterruptEndsTheWaitOfClose() {
        TimerScheduler scheduler = TimerScheduler.create();
        Future<?> left = scheduler.schedule(logging("never"), 1, HOURS);
        Thread.currentThread().interrupt();
        scheduler.close();
        assertThat(Thread.interrupted() && scheduler.isTerminated() && left.isCancelled())
                .isTrue();
    }

    @Test
    void nobodyWaitsForEverOnALoopThatFailed() {
        Semaphore fail = new Semaphore(0);
        Waiter broken = new Waiter() {
            @Override
            public boolean await(long deadline) {
                fail.acquireUninterruptibly();
                throw new IllegalStateException("broken");
            }

            @Override
            public void wake() {}
        };
        TimerScheduler scheduler = TimerScheduler.create(
                1, TimerLoop.builder().waiter(clock -> broken).errorHandler(failure -> log.add(failure.getMessage())));
        Future<?> future = scheduler.schedule(logging("never"), 1, HOURS);
        fail.release();
        assertThatExceptionOfType(CancellationException.class).isThrownBy(future::get);
        assertThat(scheduler.isShutdown()).isTrue();
        assertThat(log).containsExactly("broken");
    }

    @Test
    void virtualTasksRunInOrderEachAtItsOwnTime() {
        virtual.scheduleAtFixedRate(logging("beat"), 20, 20, MINUTES);
        virtual.schedule(() -> virtual.schedule(logging("nested"), 5, MINUTES), 25, MINUTES);
        virtual.schedule(logging("first"), 50, MINUTES);
        virtual.schedule(logging("second"), 50, MINUTES);
        ScheduledFuture<?> later = virtual.schedule(logging("later"), 61, MINUTES);
        virtual.execute(logging("now"));
        assertThat(log).isEmpty();
        virtual.advance(Duration.ofHours(1));
        assertThat(log).containsExactly("now 0", "beat 20", "nested 30", "beat 40", "first 50", "second 50", "beat 60");
        assertThat(later.getDelay(SECONDS)).isEqualTo(60);
    }

    @Test
    void aVirtualTaskIsDueAtItsNanosecond() {
        Future<?> future = virtual.schedule(logging("a"), 1000, NANOSECONDS);
        virtual.advance(999, NANOSECONDS);
        assertThat(future.isDone()).isFalse();
        virtual.advance(1, NANOSECONDS);
        assertThat(future.isDone()).isTrue();
    }

    @Test
    void theVirtualClockNeitherGoesBackNorMovesUnderATask() {
        assertThatIllegalArgumentException().isThrownBy(() -> virtual.advance(Duration.ofNanos(-1)));
        Future<?> nested = virtual.submit(() -> virtual.advance(Duration.ofSeconds(1)));
        virtual.advance(Duration.ZERO);
        assertThatExceptionOfType(ExecutionException.class)
                .isThrownBy(nested::get)
                .withCauseInstanceOf(IllegalStateException.class);
    }

    @Test
    void awaitingAVirtualSchedulerMovesItsClock() {
        virtual.schedule(logging("last"), 90, MINUTES);
        virtual.shutdown();
        assertThat(virtual.awaitTermination(1, HOURS)).isFalse();
        assertThat(virtual.awaitTermination(1, HOURS)).isTrue();
        assertThat(log).containsExactly("last 90");
    }

    @Test
    void closingAVirtualSchedulerDoesNotWaitForAnEndlessDelay() {
        virtual.schedule(logging("last"), 1, DAYS);
        Future<?> endless = virtual.schedule(logging("never"), Long.MAX_VALUE, DAYS);
        virtual.close();
        assertThat(virtual.isTerminated() && endless.isCancelled()).isTrue();
        assertThat(log).containsExactly("last 1440");
    }

    private Runnable logging(String name) {
        return () -> log.add(name + " " + NANOSECONDS.toMinutes(virtual.clock().now()));
    }
}
