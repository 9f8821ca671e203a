package dev.timerlab.loop;

import static dev.timerlab.Threads.awaitCollected;
import static dev.timerlab.Threads.awaitUntil;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.timerlab.TimerQueues;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The loop beside other threads. A lost wake-up shows as a wait that never ends. */
@Timeout(60)
class TimerLoopThreadsTest {
    private static final Runnable NOTHING = Thread::onSpinWait;

    private final Clock clock = Clock.system();
    private final CountingWaiter waiter = new CountingWaiter();
    private final List<Throwable> errors = new CopyOnWriteArrayList<>();
    private final TimerLoop loop = TimerLoop.builder()
            .clock(clock)
            .waiter(same -> waiter)
            .errorHandler(errors::add)
            .build()
            .start();

    private final class CountingWaiter implements Waiter {
        final Waiter parking = new ParkWaiter(clock);
        final AtomicInteger wakes = new AtomicInteger();
        final AtomicInteger closes = new AtomicInteger();
        volatile long waitingUntil;
        volatile boolean broken;

        @Override
        public boolean await(long deadline) {
            if (broken) {
                throw new IllegalStateException("broken");
            }
            waitingUntil = deadline;
            return parking.await(deadline);
        }

        @Override
        public void wake() {
            wakes.incrementAndGet();
            parking.wake();
        }

        @Override
        public void close() {
            closes.incrementAndGet();
        }
    }

    @AfterEach
    void closeTheLoop() {
        loop.close();
        assertThat(errors).isEmpty();
        assertThat(waiter.closes).hasValue(1);
    }

    @Test
    void twoLoopsCanCloseEachOther() {
        TimerLoop one = TimerLoop.create();
        TimerLoop other = TimerLoop.create();
        Phaser bothBusy = new Phaser(2);
        one.execute(() -> {
            bothBusy.arriveAndAwaitAdvance();
            other.close();
        });
        other.execute(() -> {
            bothBusy.arriveAndAwaitAdvance();
            one.close();
        });

        assertThat(one.whenStopped().join()).isEmpty();
        assertThat(other.whenStopped().join()).isEmpty();
    }

    @Test
    void stopNowCancelsAWaitingTaskThatIsAFuture() {
        TimerLoop idle = TimerLoop.builder().build();
        FutureTask<String> task = new FutureTask<>(() -> "ran");
        idle.execute(task);
        idle.stopNow();

        assertThat(task).isCancelled();
    }

    @Test
    void noWakeUpIsLost() throws InterruptedException {
        Semaphore ran = new Semaphore(0);
        for (int i = 0; i < 3000; i++) {
            switch (i % 3) {
                case 0 -> loop.execute(ran::release);
                case 1 -> loop.schedule(ran::release, i % 20, MICROSECONDS);
                default -> loop.schedule(ran::release, 1, HOURS).reset(0, SECONDS);
            }
            assertThat(ran.tryAcquire(30, SECONDS)).isTrue();
        }
    }

    @Test
    void changesThatCanWaitDoNotWakeTheLoop() {
        awaitUntil(() -> waiter.waitingUntil == Long.MAX_VALUE);
        long first = loop.schedule(NOTHING, 1, HOURS).deadline().orElseThrow();
        awaitUntil(() -> waiter.waitingUntil == first);
        for (int i = 0; i < 100; i++) {
            LoopTimer later = loop.schedule(NOTHING, 3, HOURS);
            later.reset(4, HOURS);
            later.reset(2, HOURS);
            later.cancel();
        }
        assertThat(waiter.wakes).hasValue(1);
    }

    @Test
    void cancelsDoNotWakeALoopThatHoldsManyTimers() {
        List<LoopTimer> timers = IntStream.range(0, 10_000)
                .mapToObj(i -> loop.schedule(NOTHING, 1, HOURS))
                .toList();
        CompletableFuture.runAsync(NOTHING, loop).join();
        awaitUntil(() -> timers.stream().allMatch(LoopTimer::isQueued));
        int wakes = waiter.wakes.get();
        timers.subList(0, 1000).forEach(LoopTimer::cancel);
        assertThat(waiter.wakes).hasValue(wakes);
    }

    @Test
    void withATickOnlyTheFirstTimerOfATickWakesTheLoop() {
        CountingWaiter counting = new CountingWaiter();
        TimerLoop coarse = TimerLoop.builder()
                .queue(() -> TimerQueues.create(Duration.ofMillis(2)))
                .clock(clock)
                .waiter(same -> counting)
                .build();
        long endOfTick = coarse.deadlineIn(1, HOURS) | ((1 << 20) - 1);
        coarse.scheduleAt(NOTHING, endOfTick);
        try (TimerLoop running = coarse.start()) {
            awaitUntil(() -> counting.waitingUntil == endOfTick);
            IntStream.range(0, 100).forEach(i -> running.scheduleAt(NOTHING, endOfTick - 10_000L * i));
            assertThat(counting.wakes).hasValue(0);
            running.scheduleAt(NOTHING, endOfTick - (1 << 20));
            assertThat(counting.wakes).hasValue(1);
        }
    }

    @Test
    void cancellingReleasesTheCallbackWhileTheLoopSleeps() {
        Runnable callback = new Semaphore(0)::release;
        WeakReference<Runnable> reference = new WeakReference<>(callback);
        LoopTimer once = loop.schedule(callback, 1, HOURS);
        LoopTimer periodic = loop.repeat(callback, 1, 1, HOURS, Repeat.FIXED_DELAY);
        callback = null;
        assertThat(once.cancel() && periodic.cancel()).isTrue();
        awaitCollected(reference);
        assertThat(List.of(once, periodic)).allMatch(timer -> timer.status() == LoopTimer.Status.CANCELLED);
    }

    @Test
    void aCancelledSubclassIsLetGoAndThenTheLoopSleepsForGood() {
        LoopTimer timer = new LoopTimer(loop) {
            @Override
            protected void fire() {}
        };
        timer.start(loop.deadlineIn(1, HOURS));
        long deadline = timer.deadline().orElseThrow();
        awaitUntil(() -> waiter.waitingUntil == deadline);
        WeakReference<LoopTimer> reference = new WeakReference<>(timer);
        timer.cancel();
        timer = null;
        awaitCollected(reference);
        awaitUntil(() -> waiter.waitingUntil == Long.MAX_VALUE);
        assertThat(loop.pending()).isZero();
    }

    @Test
    void aResetAllocatesNothingOnAnyThread() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        LoopTimer timer = loop.schedule(NOTHING, 1, HOURS);
        int resets = 100_000;
        Runnable resetting = () -> {
            for (int i = 0; i < resets; i++) {
                timer.reset(1 + i % 2, HOURS);
            }
        };
        for (Executor where : List.<Executor>of(Runnable::run, loop)) {
            CompletableFuture<Long> allocated = CompletableFuture.runAsync(resetting, where)
                    .thenApplyAsync(
                            warm -> {
                                long before = threads.getCurrentThreadAllocatedBytes();
                                resetting.run();
                                return threads.getCurrentThreadAllocatedBytes() - before;
                            },
                            where);
            assertThat(allocated.join()).isLessThan(resets / 10);
        }
    }

    @Test
    void timeoutsThatAreCancelledYoungNeverReachTheLoop() {
        loop.schedule(NOTHING, 1, HOURS);
        awaitUntil(() -> waiter.waitingUntil != 0 && waiter.waitingUntil != Long.MAX_VALUE);
        int wakes = waiter.wakes.get();
        LoopTimer[] inFlight = new LoopTimer[1000];
        for (int i = 0; i < 200_000; i++) {
            if (i >= inFlight.length) {
                inFlight[i % inFlight.length].cancel();
            }
            inFlight[i % inFlight.length] = loop.schedule(NOTHING, 2, HOURS);
        }
        assertThat(waiter.wakes).hasValue(wakes);
        assertThat(loop.pending()).isEqualTo(1001);
    }

    @Test
    void manyFarTimersWithOneDeadlineFireInOrderUnlessCancelledOrMovedEarlier() {
        List<Integer> fired = new ArrayList<>();
        long deadline = loop.deadlineIn(1, SECONDS);
        List<LoopTimer> timers = IntStream.range(0, 30_000)
                .mapToObj(i -> loop.scheduleAt(() -> fired.add(i), deadline))
                .toList();
        LoopTimer moved = loop.schedule(NOTHING, 1, HOURS);
        List<Integer> expected = IntStream.range(0, timers.size())
                .filter(i -> i % 3 != 0 || !timers.get(i).cancel())
                .boxed()
                .toList();
        moved.reset(0, SECONDS);
        loop.stopWhenIdle();
        assertThat(loop.whenStopped().join()).isEmpty();
        assertThat(fired).isEqualTo(expected);
    }

    @Test
    void aCancelledTimerAmongManyFarOnesIsLetGoAndAStopReturnsTheOthers() {
        List<LoopTimer> timers = new ArrayList<>();
        IntStream.range(0, 30_000).forEach(i -> timers.add(loop.schedule(NOTHING, 1, HOURS)));
        CompletableFuture.runAsync(NOTHING, loop).join();
        WeakReference<LoopTimer> reference = new WeakReference<>(timers.get(20_000));
        timers.remove(20_000).cancel();
        awaitUntil(() -> {
            // A plain timer's cancel wakes nobody, so the loop may learn of it only in its next turn.
            CompletableFuture.runAsync(System::gc, loop).join();
            return reference.get() == null;
        });
        assertThat(new HashSet<>(loop.stopNow())).isEqualTo(new HashSet<>(timers));
    }

    @Test
    void aProducerOfTimersGetsPastACallbackThatWaitsForIt() {
        Semaphore produced = new Semaphore(0);
        loop.execute(produced::acquireUninterruptibly);
        awaitUntil(produced::hasQueuedThreads);
        WeakReference<LoopTimer> first = new WeakReference<>(loop.schedule(NOTHING, 1, HOURS));
        first.get().cancel();
        for (int i = 0; i < 8 * Sizes.STRIPED.mostCopied(); i++) {
            loop.schedule(NOTHING, 1, HOURS).cancel();
        }
        awaitCollected(first);
        produced.release();
        assertThat(loop.pending()).isZero();
    }

    @Test
    void timersAndTasksThatNeverRestStarveNothing() {
        loop.repeat(() -> LockSupport.parkNanos(1000), 0, 1, NANOSECONDS, Repeat.FIXED_RATE_CATCH_UP);
        loop.execute(new Runnable() {
            @Override
            public void run() {
                if (!loop.isStopping()) {
                    loop.execute(this);
                }
            }
        });
        assertThat(CompletableFuture.supplyAsync(loop::inLoop, loop).join()).isTrue();
        CompletableFuture<Boolean> fired = new CompletableFuture<>();
        loop.schedule(() -> fired.complete(true), 20, MILLISECONDS);
        assertThat(fired.join()).isTrue();
    }

    @Test
    void anInterruptDoesNotStopTheLoopsOwnThread() {
        loop.execute(() -> Thread.currentThread().interrupt());
        CompletableFuture<Void> fired = new CompletableFuture<>();
        loop.schedule(() -> fired.complete(null), 5, MILLISECONDS);
        fired.join();
        assertThat(loop.isStopping()).isFalse();
    }

    @Test
    void aWorkerThatEndsARunWakesTheLoopForTheNext() throws InterruptedException {
        CountDownLatch runs = new CountDownLatch(20);
        loop.repeat(runs::countDown, 0, 100, MICROSECONDS, Repeat.FIXED_DELAY, run -> new Thread(run).start());
        assertThat(runs.await(30, SECONDS)).isTrue();
    }

    @Test
    void closingEndsTheThread() {
        Thread thread =
                CompletableFuture.supplyAsync(Thread::currentThread, loop).join();
        assertThat(thread.isDaemon()).isFalse();
        loop.close();
        assertThat(thread.isAlive()).isFalse();
    }

    @Test
    void aWaiterThatFailsEndsTheLoopAndIsReported() {
        LoopTimer pending = loop.schedule(NOTHING, 1, HOURS);
        loop.execute(() -> waiter.broken = true);
        assertThat(loop.whenStopped().join()).containsExactly(pending);
        assertThat(errors.remove(0)).hasMessage("broken");
    }

    @Test
    void anErrorHandlerThatThrowsDoesNotEndTheLoop() {
        CompletableFuture<Throwable> uncaught = new CompletableFuture<>();
        LoopBuilder settings = TimerLoop.builder()
                .errorHandler(failure -> {
                    throw new IllegalStateException("handler", failure);
                })
                .threadFactory(run -> {
                    Thread thread = new Thread(run);
                    thread.setUncaughtExceptionHandler((same, failure) -> uncaught.complete(failure));
                    return thread;
                });
        try (TimerLoop other = settings.build().start()) {
            other.execute(() -> EventSource.NONE.handleEvent(0));
            assertThat(uncaught.join()).hasMessage("handler");
            assertThat(CompletableFuture.supplyAsync(other::inLoop, other).join())
                    .isTrue();
        }
    }
}
