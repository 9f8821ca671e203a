package dev.timerlab.netty;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What HashedWheelTimer does, and so what NettyTimer must do. Every test runs on both. */
@org.junit.jupiter.api.Timeout(30)
abstract class TimerContract<T extends Timer> {
    static final TimerTask NOTHING = timeout -> {};

    final List<Thread> threads = new CopyOnWriteArrayList<>();
    final ThreadFactory factory = work -> {
        Thread thread = new Thread(work);
        threads.add(thread);
        return thread;
    };
    T timer;

    /** Notes where it was told of a cancel, and of which timeout. */
    static final class Listener implements TimerTask {
        final BlockingQueue<List<Object>> told = new LinkedBlockingQueue<>();
        final CompletableFuture<Timeout> ran = new CompletableFuture<>();

        @Override
        public void run(Timeout timeout) {
            ran.complete(timeout);
        }

        @Override
        public void cancelled(Timeout timeout) {
            told.add(List.of(timeout, Thread.currentThread()));
        }
    }

    abstract T create(ThreadFactory threadFactory, long limit);

    abstract long pending();

    abstract void start();

    @BeforeEach
    void createTimer() {
        timer = create(factory, 0);
    }

    @AfterEach
    void stopTimer() {
        timer.stop();
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    @Test
    void theThreadStartsWithTheFirstTimeout() {
        assertThat(threads).noneMatch(Thread::isAlive);
        timer.newTimeout(NOTHING, 1, HOURS);
        timer.newTimeout(NOTHING, 1, HOURS);
        assertThat(threads).singleElement().matches(Thread::isAlive);
    }

    @Test
    void startingTwiceMakesOneThread() {
        start();
        start();
        assertThat(threads).singleElement().matches(Thread::isAlive);
    }

    @Test
    void nullsAreRefusedBeforeAnythingStarts() {
        assertThatNullPointerException()
                .isThrownBy(() -> timer.newTimeout(null, 1, HOURS))
                .withMessage("task");
        assertThatNullPointerException()
                .isThrownBy(() -> timer.newTimeout(NOTHING, 1, null))
                .withMessage("unit");
        assertThatNullPointerException().isThrownBy(() -> create(null, 0));
        assertThat(threads).noneMatch(Thread::isAlive);
        assertThat(pending()).isZero();
    }

    @Test
    void aTaskRunsOnTheTimersThreadWithItsExpiredTimeoutAndNeverEarly() throws Exception {
        CompletableFuture<List<Object>> seen = new CompletableFuture<>();
        TimerTask task = given -> seen.complete(List.of(given, given.isExpired(), Thread.currentThread(), pending()));
        long before = System.nanoTime();
        Timeout timeout = timer.newTimeout(task, 20, MILLISECONDS);
        assertThat(seen.get()).containsExactly(timeout, true, threads.get(0), 0L);
        assertThat(System.nanoTime() - before).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(20));
        assertThat(timeout.timer()).isSameAs(timer);
        assertThat(timeout.task()).isSameAs(task);
        assertThat(timeout.toString()).contains(task.toString());
        assertThat(timeout.cancel()).isFalse();
        assertThat(timeout.isCancelled()).isFalse();
    }

    @Test
    void aCancelledTimeoutNeverRuns() throws Exception {
        CompletableFuture<Timeout> cancelled = new CompletableFuture<>();
        timer.newTimeout(
                first -> {
                    Timeout second = timer.newTimeout(given -> cancelled.obtrudeValue(first), 0, MILLISECONDS);
                    cancelled.complete(second.cancel() ? second : first);
                },
                0,
                MILLISECONDS);
        cancelled.get();
        awaitATimeout();
        assertThat(cancelled.get().isCancelled()).isTrue();
        assertThat(cancelled.get().isExpired()).isFalse();
        assertThat(cancelled.get().cancel()).isFalse();
    }

    @Test
    void aHugeDelayInAnyUnitSaturatesAndANegativeOneIsDue() throws Exception {
        List<Timeout> far = new ArrayList<>();
        for (TimeUnit unit : TimeUnit.values()) {
            far.add(timer.newTimeout(NOTHING, Long.MAX_VALUE, unit));
        }
        CountDownLatch past = new CountDownLatch(1);
        timer.newTimeout(timeout -> past.countDown(), -1, HOURS);
        past.await();
        awaitATimeout();
        assertThat(timer.stop()).containsExactlyInAnyOrderElementsOf(far);
    }

    @Test
    void theLimitRefusesUntilACancelMakesRoom() throws Exception {
        timer.stop();
        timer = create(factory, 2);
        Timeout first = timer.newTimeout(NOTHING, 1, HOURS);
        timer.newTimeout(NOTHING, 1, HOURS);
        assertThatThrownBy(() -> timer.newTimeout(NOTHING, 1, HOURS)).isInstanceOf(RejectedExecutionException.class);
        assertThat(pending()).isEqualTo(2);
        first.cancel();
        while (pending() == 2) {
            Thread.sleep(1);
        }
        assertThat(pending()).isOne();
        awaitATimeout();
    }

    @Test
    void aTaskThatCancelsItsWholeBatchLeavesNothingPending() throws Exception {
        List<Timeout> batch = new ArrayList<>();
        AtomicInteger runs = new AtomicInteger();
        TimerTask cancelAll = timeout -> {
            runs.incrementAndGet();
            batch.forEach(Timeout::cancel);
        };
        CountDownLatch set = new CountDownLatch(1);
        timer.newTimeout(
                timeout -> {
                    for (int i = 0; i < 11; i++) {
                        batch.add(timer.newTimeout(cancelAll, 0, MILLISECONDS));
                    }
                    set.countDown();
                },
                0,
                MILLISECONDS);
        set.await();
        awaitATimeout();
        awaitATimeout();
        assertThat(runs).hasValue(1);
        assertThat(pending()).isZero();
    }

    @Test
    void theBuildChoseTheVersionOfNetty() {
        assertThat(Timer.class.getPackage().getImplementationVersion())
                .startsWith(System.getProperty("netty.expected", "4."));
    }

    @Test
    void aCancelLogsNothing() throws Exception {
        List<LogRecord> logged = new CopyOnWriteArrayList<>();
        Logger log = Logger.getLogger(timer.getClass().getName());
        log.setFilter(record -> !logged.add(record));
        try {
            timer.newTimeout(NOTHING, 1, HOURS).cancel();
            timer.newTimeout(new Listener(), 1, HOURS).cancel();
            awaitATimeout();
            assertThat(logged).isEmpty();
        } finally {
            log.setFilter(null);
        }
    }

    @Test
    @SuppressWarnings("ThreadPriorityCheck")
    void theThreadInheritsNothingFromTheFirstCaller() throws Exception {
        InheritableThreadLocal<String> user = new InheritableThreadLocal<>();
        ClassLoader application = new ClassLoader() {};
        CompletableFuture<List<Object>> seen = new CompletableFuture<>();
        TimerTask look = timeout -> seen.complete(List.of(
                String.valueOf(user.get()),
                Thread.currentThread().getPriority(),
                application.equals(Thread.currentThread().getContextClassLoader())));
        Thread first = new Thread(() -> {
            user.set("first");
            timer.newTimeout(look, 0, HOURS);
        });
        first.setContextClassLoader(application);
        first.setPriority(Thread.MIN_PRIORITY);
        first.start();
        assertThat(seen.get()).containsExactly("null", Thread.NORM_PRIORITY, false);
    }

    @Test
    @SuppressWarnings("deprecation") // Java 17 has no Thread.threadId.
    void aCancelNeverWaitsForTheTimersThread() throws Exception {
        Listener listener = new Listener();
        List<Timeout> all = Stream.generate(() -> timer.newTimeout(listener, 1, HOURS))
                .limit(20_000)
                .toList();
        CountDownLatch blocked = new CountDownLatch(1);
        timer.newTimeout(
                timeout -> {
                    blocked.countDown();
                    assertThatThrownBy(new CountDownLatch(1)::await).isInstanceOf(InterruptedException.class);
                },
                0,
                HOURS);
        blocked.await();
        LongSupplier waits = () -> ManagementFactory.getThreadMXBean()
                .getThreadInfo(Thread.currentThread().getId())
                .getWaitedCount();
        long before = waits.getAsLong();
        assertThat(all).allMatch(Timeout::cancel);
        assertThat(waits.getAsLong()).isEqualTo(before);
    }

    @Test
    @Tag("netty-4.2")
    void aTaskThatListensIsToldOfItsCancelOnceOnTheTimersThread() {
        Listener listener = new Listener();
        Timeout timeout = timer.newTimeout(listener, 1, HOURS);
        assertThat(timeout.task()).isSameAs(listener);
        assertThat(timeout.timer()).isSameAs(timer);
        assertThat(timeout.cancel()).isTrue();
        assertThat(timeout.cancel()).isFalse();
        assertThat(timeout.isCancelled()).isTrue();
        assertThat(timer.stop()).isEmpty();
        assertThat(listener.told).containsExactly(List.of(timeout, threads.get(0)));
    }

    @Test
    void aTaskThatListensIsToldNothingIfItRunsOrIsLeftAtTheStop() throws Exception {
        Listener listener = new Listener();
        Timeout left = timer.newTimeout(listener, 1, HOURS);
        Timeout due = timer.newTimeout(listener, 0, HOURS);
        assertThat(listener.ran.get()).isSameAs(due).matches(Timeout::isExpired);
        assertThat(timer.stop()).containsExactly(left);
        assertThat(listener.told).isEmpty();
    }

    @Test
    void whatATaskThrowsIsLoggedAndLaterTimeoutsRun() throws Exception {
        BlockingQueue<LogRecord> logged = new LinkedBlockingQueue<>();
        Logger log = Logger.getLogger(timer.getClass().getName());
        log.setFilter(record -> !logged.add(record));
        try {
            Error failure = new AssertionError("from a task");
            timer.newTimeout(
                    timeout -> {
                        throw failure;
                    },
                    0,
                    MILLISECONDS);
            LogRecord record = logged.take();
            assertThat(record.getThrown()).isSameAs(failure);
            assertThat(record.getLevel()).isEqualTo(Level.WARNING);
            awaitATimeout();
        } finally {
            log.setFilter(null);
        }
    }

    @Test
    void aTaskThatInterruptsItsThreadDoesNotStopTheTimer() throws Exception {
        Timeout interrupting =
                timer.newTimeout(timeout -> Thread.currentThread().interrupt(), 0, MILLISECONDS);
        awaitATimeout();
        awaitATimeout();
        assertThat(interrupting.isExpired()).isTrue();
    }

    @Test
    void stopReturnsThePendingTimeoutsCancelled() throws Exception {
        Timeout filed = timer.newTimeout(NOTHING, 1, HOURS);
        timer.newTimeout(NOTHING, 1, HOURS).cancel();
        awaitATimeout();
        Timeout fresh = timer.newTimeout(NOTHING, 1, HOURS);
        assertThat(timer.stop())
                .containsExactlyInAnyOrder(filed, fresh)
                .allMatch(timeout -> timeout.isCancelled() && !timeout.isExpired() && !timeout.cancel());
        assertThat(pending()).isEqualTo(2);
        assertThat(timer.stop()).isEmpty();
    }

    @Test
    void aStoppedTimerRefusesToStartEvenIfItNeverRan() {
        assertThat(timer.stop()).isEmpty();
        assertThatIllegalStateException()
                .isThrownBy(() -> timer.newTimeout(NOTHING, 1, HOURS))
                .withMessage("cannot be started once stopped");
        assertThatIllegalStateException().isThrownBy(this::start);
    }

    /** Netty 4.1's own timer counts the timeout that it refused. */
    @Test
    @Tag("netty-4.2")
    void aTimeoutThatAStoppedTimerRefusesIsNotCounted() {
        timer.stop();
        assertThatIllegalStateException().isThrownBy(() -> timer.newTimeout(NOTHING, 1, HOURS));
        assertThat(pending()).isZero();
    }

    @Test
    void aTaskCannotStopItsTimer() throws Exception {
        CompletableFuture<Set<Timeout>> stop = new CompletableFuture<>();
        timer.newTimeout(timeout -> stop.completeAsync(timer::stop, Runnable::run), 0, MILLISECONDS);
        assertThatThrownBy(stop::get).hasCauseInstanceOf(IllegalStateException.class);
        awaitATimeout();
    }

    @Test
    void stopInterruptsARunningTaskUntilItReturnsAndKeepsTheCallersInterrupt() throws Exception {
        CountDownLatch running = new CountDownLatch(1);
        CompletableFuture<Timeout> setWhileStopping = new CompletableFuture<>();
        timer.newTimeout(
                timeout -> {
                    running.countDown();
                    for (int i = 0; i < 3; i++) {
                        assertThatThrownBy(new CountDownLatch(1)::await).isInstanceOf(InterruptedException.class);
                    }
                    setWhileStopping.completeAsync(() -> timer.newTimeout(NOTHING, 1, HOURS), Runnable::run);
                },
                0,
                MILLISECONDS);
        running.await();
        Thread.currentThread().interrupt();
        assertThat(timer.stop()).isEmpty();
        assertThat(Thread.interrupted()).isTrue();
        assertThatThrownBy(() -> setWhileStopping.get(0, SECONDS)).hasCauseInstanceOf(IllegalStateException.class);
    }

    @Test
    void everyTimeoutThatRacesWithStopIsRefusedOrRunsOrIsReturned() throws Exception {
        AtomicInteger ran = new AtomicInteger();
        CountDownLatch underWay = new CountDownLatch(2_000);
        List<CompletableFuture<Integer>> producers = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            producers.add(CompletableFuture.supplyAsync(
                    () -> {
                        int accepted = 0;
                        try {
                            for (; accepted < 200_000; accepted++) {
                                timer.newTimeout(timeout -> ran.incrementAndGet(), accepted % 3, MILLISECONDS);
                                underWay.countDown();
                            }
                        } catch (IllegalStateException stopped) {
                            assertThat(stopped).hasMessageContaining("stopped");
                        }
                        return accepted;
                    },
                    work -> new Thread(work).start()));
        }
        underWay.await();
        int returned = timer.stop().size();
        assertThat(producers.stream().mapToInt(CompletableFuture::join).sum()).isEqualTo(ran.get() + returned);
    }

    void awaitATimeout() throws InterruptedException {
        CountDownLatch fired = new CountDownLatch(1);
        timer.newTimeout(timeout -> fired.countDown(), 5, MILLISECONDS);
        fired.await();
    }
}
