package dev.timerlab.concurrent;

import static dev.timerlab.Threads.awaitCollected;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.timerlab.loop.TimerLoop;
import dev.timerlab.loop.Waiter;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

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
        scheduler.schedule(logging("never"), 1, HOURS);
        Thread.currentThread().interrupt();
        scheduler.close();
        assertThat(Thread.interrupted() && scheduler.isTerminated()).isTrue();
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
        virtual.schedule(logging("never"), Long.MAX_VALUE, DAYS);
        virtual.close();
        assertThat(virtual.isTerminated()).isTrue();
        assertThat(log).containsExactly("last 1440");
    }

    private Runnable logging(String name) {
        return () -> log.add(name + " " + NANOSECONDS.toMinutes(virtual.clock().now()));
    }
}
