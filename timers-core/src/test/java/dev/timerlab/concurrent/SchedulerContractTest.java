package dev.timerlab.concurrent;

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
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Running and cancelling, the same on ours and on the JDK's. */
@SuppressWarnings("FutureReturnValueIgnored")
class SchedulerContractTest extends BothSchedulers {
    @Test
    void aTaskRunsNoEarlierThanItsDelayAndGivesItsResult() throws Exception {
        long start = System.nanoTime();
        ScheduledFuture<Long> future = scheduler.schedule(System::nanoTime, 5, MILLISECONDS);
        assertThat(future.get() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(5));
        assertThat(future.isDone() && !future.isCancelled() && !future.cancel(true))
                .isTrue();
        assertThat(future.getDelay(NANOSECONDS)).isNotPositive();
        assertThat(scheduler.submit(NOTHING).get()).isNull();
        assertThat(scheduler.submit(NOTHING, "result").get()).isEqualTo("result");
        assertThat(scheduler.schedule(() -> "past", Long.MIN_VALUE, DAYS).get()).isEqualTo("past");
    }

    @Test
    void aTaskThatIsBothRunnableAndCallableIsUsedAsItWasGiven() throws Exception {
        class Both extends FutureTask<String> implements Callable<String> {
            Both() {
                super(() -> "run");
            }

            @Override
            public String call() {
                return "called";
            }
        }
        Both both = new Both();
        assertThat(scheduler.submit((Callable<String>) both).get()).isEqualTo("called");
        assertThat(both.isDone()).isFalse();
        assertThat(scheduler.submit((Runnable) both).get()).isNull();
        assertThat(both.get()).isEqualTo("run");
    }

    @Test
    void tasksWithNoDelayKeepTheirOrderAndAreNeverRefusedForLoad() throws Exception {
        Semaphore gate = occupyEveryThread();
        List<Integer> order = new ArrayList<>();
        List<Integer> expected = IntStream.range(0, 50_000).boxed().toList();
        expected.forEach(number -> scheduler.execute(() -> order.add(number)));
        gate.release();
        scheduler.submit(NOTHING).get();
        assertThat(order).isEqualTo(expected);
    }

    @Test
    void aFailureEndsOnlyItsOwnFuture() throws Exception {
        scheduler.execute(() -> {
            throw new AssertionError("unseen");
        });
        Future<?> failed = scheduler.submit(() -> {
            throw new IOException("checked");
        });
        assertThatExceptionOfType(ExecutionException.class)
                .isThrownBy(failed::get)
                .withCauseInstanceOf(IOException.class);
        assertThat(scheduler.submit(() -> "next").get()).isEqualTo("next");
    }

    @Test
    void badArgumentsAreRefused() {
        assertThatNullPointerException().isThrownBy(() -> scheduler.execute(null));
        assertThatNullPointerException().isThrownBy(() -> scheduler.submit(null, "result"));
        assertThatNullPointerException().isThrownBy(() -> scheduler.schedule((Callable<?>) null, 1, HOURS));
        assertThatNullPointerException().isThrownBy(() -> scheduler.schedule(NOTHING, 1, null));
        assertThatNullPointerException().isThrownBy(() -> scheduler.scheduleAtFixedRate(null, 1, 1, HOURS));
        assertThatNullPointerException().isThrownBy(() -> scheduler.scheduleWithFixedDelay(NOTHING, 1, 0, null));
        assertThatIllegalArgumentException().isThrownBy(() -> scheduler.scheduleAtFixedRate(NOTHING, 1, 0, HOURS));
        assertThatIllegalArgumentException().isThrownBy(() -> scheduler.scheduleWithFixedDelay(NOTHING, 1, -1, HOURS));
        assertThat(scheduler.shutdownNow()).isEmpty();
    }

    @Test
    void futuresTellAndSortByTheirDelay() throws Exception {
        ScheduledFuture<?> endless = scheduler.schedule(NOTHING, Long.MAX_VALUE, DAYS);
        ScheduledFuture<?> periodic = scheduler.scheduleAtFixedRate(NOTHING, 2, 1, HOURS);
        ScheduledFuture<?> hour = scheduler.schedule(NOTHING, 1, HOURS);
        scheduler.submit(NOTHING).get();
        hour.cancel(false);
        periodic.cancel(false);
        assertThat(hour.getDelay(MINUTES)).isBetween(58L, 60L);
        assertThat(periodic.getDelay(MINUTES)).isBetween(118L, 120L);
        assertThat(endless.getDelay(DAYS)).isGreaterThan(36_500);
        assertThat(List.of(hour, periodic, endless)).isSorted();
        assertThat(((RunnableScheduledFuture<?>) periodic).isPeriodic()).isTrue();
        assertThat(((RunnableScheduledFuture<?>) hour).isPeriodic()).isFalse();
        assertThatExceptionOfType(TimeoutException.class).isThrownBy(() -> endless.get(1, MILLISECONDS));
    }

    @Test
    void futuresWithOneDeadlineAreOrderedAsTheyWereScheduled() {
        List<ScheduledFuture<?>> futures = IntStream.range(0, 50)
                .<ScheduledFuture<?>>mapToObj(i -> scheduler.schedule(NOTHING, Long.MAX_VALUE, DAYS))
                .toList();
        assertThat(new ArrayList<>(new TreeSet<>(futures))).isEqualTo(futures);
    }

    @Test
    void aFuturePrintsItsTaskAndHowItEnded() throws Exception {
        Future<?> once = scheduler.schedule(NOTHING, 1, HOURS);
        assertThat(List.of(once, scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS)))
                .allMatch(future -> future.toString().contains("[Not completed, task = "))
                .allMatch(future -> future.toString().contains(NOTHING.toString()));
        once.cancel(false);
        assertThat(once.toString()).endsWith("[Cancelled]");
        Future<?> failed = scheduler.submit(() -> Integer.parseInt("x"));
        Future<?> done = scheduler.submit(NOTHING);
        done.get();
        assertThatExceptionOfType(ExecutionException.class).isThrownBy(failed::get);
        assertThat(done.toString()).endsWith("[Completed normally]");
        assertThat(failed.toString()).contains("[Completed exceptionally: java.lang.NumberFormatException");
    }

    @Test
    void dueTasksCountAsPendingUntilTheyBeginAndARunningPeriodicTaskDoesNot() {
        Semaphore gate = new Semaphore(0);
        for (int i = 0; i < threads; i++) {
            scheduler.scheduleAtFixedRate(gate::acquireUninterruptibly, 0, 1, HOURS);
        }
        awaitUntil(() -> gate.getQueueLength() == threads);
        IntStream.range(0, 20_000).forEach(i -> scheduler.execute(NOTHING));
        int counted = pending();
        gate.release(threads);
        assertThat(counted).isEqualTo(20_000);
        awaitUntil(() -> pending() == threads);
    }

    @Test
    @SuppressWarnings("ThreadPriorityCheck")
    void aThreadTakesNeitherPriorityNorGroupFromTheFirstCaller() throws Exception {
        FutureTask<List<Object>> first = new FutureTask<>(() -> scheduler
                .submit(() -> List.<Object>of(
                        Thread.currentThread().getPriority(),
                        Thread.currentThread().getThreadGroup().getName()))
                .get());
        Thread caller = new Thread(new ThreadGroup("request"), first);
        caller.setPriority(Thread.MIN_PRIORITY);
        caller.start();
        assertThat(first.get()).startsWith(Thread.NORM_PRIORITY).doesNotContain("request");
    }

    @Test
    void aCancelledTaskNeverRuns() throws Exception {
        Semaphore gate = occupyEveryThread();
        AtomicInteger runs = new AtomicInteger();
        Future<?> future = scheduler.submit(runs::incrementAndGet);
        assertThat(future.cancel(false)).isTrue();
        assertThat(future.cancel(false)).isFalse();
        assertThat(future.isCancelled() && future.isDone()).isTrue();
        assertThatExceptionOfType(CancellationException.class).isThrownBy(future::get);
        gate.release();
        assertThat(scheduler.submit(runs::get).get()).isZero();
    }

    @Test
    void cancellingReleasesAThreadThatWaitsForTheResult() {
        Future<?> future = scheduler.schedule(NOTHING, 1, HOURS);
        FutureTask<Object> waiting = new FutureTask<>(future::get);
        Thread thread = new Thread(waiting);
        thread.start();
        awaitUntil(() -> thread.getState() == Thread.State.WAITING);
        future.cancel(false);
        assertThatExceptionOfType(ExecutionException.class)
                .isThrownBy(waiting::get)
                .withCauseInstanceOf(CancellationException.class);
    }

    @Test
    void aRunningTaskCanBeCancelledWithOrWithoutAnInterrupt() throws Exception {
        for (boolean interrupt : List.of(true, false)) {
            Semaphore gate = new Semaphore(0);
            CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
            Future<?> future = scheduler.submit(() -> {
                gate.acquireUninterruptibly();
                interrupted.complete(Thread.currentThread().isInterrupted());
            });
            awaitUntil(gate::hasQueuedThreads);
            assertThat(future.cancel(interrupt) && future.isCancelled()).isTrue();
            gate.release();
            assertThat(interrupted.get()).isEqualTo(interrupt);
            assertThat(scheduler.submit(Thread::interrupted).get()).isFalse();
        }
    }

    @Test
    void aFixedRateCatchesUpWithoutOverlapping() throws Exception {
        List<Long> starts = new CopyOnWriteArrayList<>();
        Semaphore alone = new Semaphore(1);
        long start = System.nanoTime();
        Future<?> future = scheduler.scheduleAtFixedRate(
                () -> {
                    assertThat(alone.tryAcquire()).isTrue();
                    starts.add(System.nanoTime() - start);
                    LockSupport.parkNanos(starts.size() == 1 ? MILLISECONDS.toNanos(20) : 0);
                    alone.release();
                    if (starts.size() == 40) {
                        throw new IllegalStateException("enough");
                    }
                },
                0,
                1,
                MILLISECONDS);
        assertThatExceptionOfType(ExecutionException.class)
                .isThrownBy(future::get)
                .withMessageContaining("enough");
        scheduler.schedule(NOTHING, 5, MILLISECONDS).get();
        assertThat(starts).hasSize(40);
        assertThat(IntStream.range(0, 40)).allMatch(run -> starts.get(run) >= MILLISECONDS.toNanos(run));
    }

    @Test
    void aFixedDelayCountsFromTheEndOfARunUntilItIsCancelled() throws Exception {
        List<Long> times = new CopyOnWriteArrayList<>();
        Future<?> future = scheduler.scheduleWithFixedDelay(
                () -> {
                    times.add(System.nanoTime());
                    LockSupport.parkNanos(MILLISECONDS.toNanos(3));
                    times.add(System.nanoTime());
                },
                0,
                2,
                MILLISECONDS);
        awaitUntil(() -> times.size() >= 5);
        assertThat(future.isDone()).isFalse();
        assertThat(future.cancel(false)).isTrue();
        assertThat(List.of(times.get(2) - times.get(1), times.get(4) - times.get(3)))
                .allMatch(gap -> gap >= MILLISECONDS.toNanos(2));
        assertThatExceptionOfType(CancellationException.class).isThrownBy(future::get);
    }

    @Test
    void tasksCanBeInvokedTogether() throws Exception {
        Callable<String> failing = () -> {
            throw new IOException();
        };
        Callable<String> endless = () -> "" + new CountDownLatch(1).await(1, HOURS);
        assertThat(scheduler.invokeAny(List.of(failing, () -> "second"))).isEqualTo("second");
        assertThat(scheduler.invokeAll(List.of(failing, () -> "second"))).allMatch(Future::isDone);
        assertThat(scheduler.invokeAll(List.of(endless), 5, MILLISECONDS)).allMatch(Future::isCancelled);
        assertThat(scheduler.submit(() -> "next").get(30, SECONDS)).isEqualTo("next");
    }
}
