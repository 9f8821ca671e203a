package dev.timerlab.concurrent;

import static dev.timerlab.Threads.awaitUntil;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Shutting down, the same on ours and on the JDK's. */
@SuppressWarnings({"FutureReturnValueIgnored", "CollectionUndefinedEquality"})
class SchedulerShutdownTest extends BothSchedulers {
    @Test
    void anUnusedSchedulerTerminatesAtOnce() throws Exception {
        assertThat(scheduler.isShutdown() || scheduler.isTerminated()).isFalse();
        assertThat(scheduler.awaitTermination(1, MILLISECONDS)).isFalse();
        scheduler.shutdown();
        assertThat(scheduler.isShutdown() && scheduler.isTerminated()).isTrue();
    }

    @Test
    void shutdownRunsDelayedTasksCancelsPeriodicOnesAndRefusesNewOnes() throws Exception {
        Future<Thread> delayed = scheduler.schedule(Thread::currentThread, 20, MILLISECONDS);
        Future<?> periodic = scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
        scheduler.shutdown();
        assertThat(periodic.isCancelled()).isTrue();
        assertThatExceptionOfType(RejectedExecutionException.class).isThrownBy(() -> scheduler.execute(NOTHING));
        assertThatExceptionOfType(RejectedExecutionException.class)
                .isThrownBy(() -> scheduler.scheduleWithFixedDelay(NOTHING, 1, 1, HOURS));
        assertThat(scheduler.awaitTermination(30, SECONDS)).isTrue();
        assertThat(delayed.isDone() && !delayed.get().isDaemon()).isTrue();
        delayed.get().join();
    }

    @Test
    void cancelledTasksDoNotHoldUpTermination() throws Exception {
        scheduler.schedule(NOTHING, 1, HOURS).cancel(false);
        scheduler.shutdown();
        assertThat(scheduler.awaitTermination(30, SECONDS)).isTrue();
    }

    @Test
    void terminationWaitsForARunningTask() throws Exception {
        Semaphore gate = occupyEveryThread();
        scheduler.shutdown();
        assertThat(scheduler.awaitTermination(5, MILLISECONDS) || scheduler.isTerminated())
                .isFalse();
        gate.release(threads);
        assertThat(scheduler.awaitTermination(30, SECONDS)).isTrue();
    }

    @Test
    void aPeriodicTaskThatIsRunningAtShutdownEndsAfterThatRun() {
        Semaphore gate = new Semaphore(0);
        Future<?> periodic = scheduler.scheduleAtFixedRate(gate::acquireUninterruptibly, 0, 1, HOURS);
        awaitUntil(gate::hasQueuedThreads);
        scheduler.shutdown();
        assertThat(periodic.isDone()).isFalse();
        gate.release();
        awaitUntil(scheduler::isTerminated);
        assertThat(periodic.isCancelled()).isTrue();
    }

    @Test
    void shutdownNowReturnsTheWaitingTasksUntouched() throws Exception {
        Semaphore gate = occupyEveryThread();
        List<Future<?>> waiting = List.of(
                scheduler.submit(NOTHING),
                scheduler.schedule(NOTHING, 1, HOURS),
                scheduler.scheduleAtFixedRate(NOTHING, 0, 1, HOURS),
                scheduler.scheduleWithFixedDelay(NOTHING, 1, 1, HOURS));
        List<Runnable> returned = scheduler.shutdownNow();
        gate.release(threads);
        assertThat(scheduler.awaitTermination(30, SECONDS)).isTrue();
        assertThat(new HashSet<Object>(returned)).isEqualTo(Set.copyOf(waiting)).hasSameSizeAs(returned);
        assertThat(waiting).noneMatch(Future::isDone);
        assertThat(scheduler.shutdownNow()).isEmpty();
        returned.forEach(Runnable::run);
        assertThat(waiting).allMatch(Future::isCancelled);
    }

    @Test
    void shutdownNowInterruptsARunningTaskEvenAfterShutdown() {
        Semaphore gate = new Semaphore(0);
        Future<Boolean> running = scheduler.submit(() -> gate.tryAcquire(1, HOURS));
        awaitUntil(gate::hasQueuedThreads);
        scheduler.shutdown();
        assertThat(scheduler.shutdownNow()).isEmpty();
        assertThatExceptionOfType(ExecutionException.class)
                .isThrownBy(running::get)
                .withCauseInstanceOf(InterruptedException.class);
    }

    @Test
    void aTaskCanShutItsOwnSchedulerDown() throws Exception {
        scheduler.scheduleAtFixedRate(scheduler::shutdown, 0, 1, HOURS);
        assertThat(scheduler.awaitTermination(30, SECONDS)).isTrue();
    }

    @Test
    void aTaskAcceptedInARaceWithShutdownIsDoneOrReturned() throws Exception {
        for (int round = 0; round < 100; round++) {
            ScheduledExecutorService racing = another();
            List<Future<?>> accepted = Collections.synchronizedList(new ArrayList<>());
            List<CompletableFuture<Void>> producers = Stream.of(1, 2)
                    .map(nth ->
                            CompletableFuture.runAsync(() -> fill(racing, accepted), run -> new Thread(run).start()))
                    .toList();
            awaitUntil(() -> !accepted.isEmpty());
            Set<Object> returned = Collections.newSetFromMap(new IdentityHashMap<>());
            if (round % 2 == 0) {
                racing.shutdown();
            } else {
                returned.addAll(racing.shutdownNow());
            }
            producers.forEach(CompletableFuture::join);
            assertThat(racing.awaitTermination(30, SECONDS)).isTrue();
            assertThat(accepted).allMatch(future -> future.isDone() || returned.contains(future));
        }
    }

    @Test
    void shutdownNowReturnsEveryTaskThatDoesNotRunAndInOrder() throws Exception {
        for (int round = 0; round < 100; round++) {
            ScheduledExecutorService racing = another();
            AtomicInteger began = new AtomicInteger();
            List<Future<?>> accepted = new ArrayList<>();
            for (int i = 0; i < 2000; i++) {
                accepted.add(racing.submit(began::incrementAndGet));
            }
            List<Runnable> returned = racing.shutdownNow();
            assertThat(racing.awaitTermination(30, SECONDS)).isTrue();
            assertThat(new ArrayList<Object>(returned)).isEqualTo(accepted.subList(2000 - returned.size(), 2000));
            // The JDK's cancels a task that a thread has taken and not yet begun.
            assertThat(2000 - began.get() - returned.size()).isBetween(0, whose.equals("jdk") ? threads : 0);
        }
    }

    private static void fill(ScheduledExecutorService racing, List<Future<?>> accepted) {
        try {
            for (int i = 0; i < 2000; i++) {
                accepted.add(
                        i % 16 == 15
                                ? racing.scheduleWithFixedDelay(NOTHING, 0, 200, MICROSECONDS)
                                : racing.schedule(NOTHING, i % 50, MICROSECONDS));
            }
        } catch (RejectedExecutionException refused) {
            assertThat(racing.isShutdown()).isTrue();
        }
    }
}
