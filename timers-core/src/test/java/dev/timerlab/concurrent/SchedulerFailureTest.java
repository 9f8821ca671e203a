package dev.timerlab.concurrent;

import static dev.timerlab.Threads.awaitUntil;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.FailingQueue;
import dev.timerlab.FullHeap;
import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.TimerLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every accepted task ends when a thread cannot start, when the heap is full, and when the loop fails. */
class SchedulerFailureTest {
    private final List<Throwable> errors = new CopyOnWriteArrayList<>();
    private final LoopBuilder settings = TimerLoop.builder().errorHandler(errors::add);
    private final AtomicInteger threadsLeft = new AtomicInteger();
    private final AtomicInteger runs = new AtomicInteger();
    private final Runnable task = runs::incrementAndGet;

    enum Fault {
        FACTORY_THROWS,
        FACTORY_RETURNS_NULL,
        START_THROWS
    }

    @ParameterizedTest
    @EnumSource
    void aPoolThatCannotGrowRunsEveryTaskOnTheThreadsItHas(Fault fault) throws Exception {
        threadsLeft.set(2);
        try (TimerScheduler scheduler = TimerScheduler.create(4, settings.threadFactory(limited(fault)))) {
            for (int i = 0; i < 100; i++) {
                assertThat(scheduler.schedule(task, i % 3, MILLISECONDS).isCancelled())
                        .isFalse();
            }
        }
        assertThat(runs).hasValue(100);
        assertThat(errors).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1, 0", "3, 0", "3, 1"})
    void aTaskThatNoThreadCanRunIsRefusedAndALaterOneRuns(int threads, int allowed) throws Exception {
        for (Fault fault : Fault.values()) {
            threadsLeft.set(allowed);
            try (TimerScheduler scheduler = TimerScheduler.create(threads, settings.threadFactory(limited(fault)))) {
                assertThatThrownBy(() -> scheduler.schedule(task, 1, HOURS).isDone())
                        .hasMessageContaining("thread");
                assertThatThrownBy(() ->
                                scheduler.scheduleAtFixedRate(task, 1, 1, HOURS).isDone())
                        .hasMessageContaining("thread");
                assertThat(scheduler.pending()).isZero();
                threadsLeft.set(2);
                assertThat(scheduler.submit(() -> "ran").get()).isEqualTo("ran");
                assertThat(scheduler.shutdownNow()).isEmpty();
            }
        }
    }

    @Test
    void aCallerDoesNotRelyOnAThreadWhoseStartMayYetFail() throws Exception {
        Semaphore fail = new Semaphore(0);
        threadsLeft.set(1);
        ThreadFactory failingOnce = work -> threadsLeft.getAndDecrement() <= 0
                ? new Thread(work)
                : new Thread(work) {
                    @Override
                    public synchronized void start() {
                        fail.acquireUninterruptibly();
                        throw new OutOfMemoryError("unable to create native thread");
                    }
                };
        try (TimerScheduler scheduler = TimerScheduler.create(1, settings.threadFactory(failingOnce))) {
            FutureTask<Future<?>> first = new FutureTask<>(() -> scheduler.schedule(task, 1, HOURS));
            new Thread(first).start();
            awaitUntil(fail::hasQueuedThreads);
            FutureTask<Future<?>> second = new FutureTask<>(() -> scheduler.submit(task));
            Thread caller = new Thread(second);
            caller.start();
            awaitUntil(() -> second.isDone() || caller.getState() == Thread.State.BLOCKED);
            fail.release();
            assertThatThrownBy(first::get).hasCauseInstanceOf(OutOfMemoryError.class);
            second.get().get();
            assertThat(runs).hasValue(1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void whenTheLoopFailsEveryFutureEndsAndTheSchedulerIsShutDown(int threads) throws Exception {
        FailingQueue<LoopTimer> queue = new FailingQueue<>();
        TimerScheduler scheduler = TimerScheduler.create(threads, settings.queue(() -> queue));
        List<Future<?>> futures = new ArrayList<>(
                List.of(scheduler.schedule(task, 1, HOURS), scheduler.scheduleAtFixedRate(task, 1, 1, HOURS)));
        queue.full = true;
        List<Callable<Integer>> one = List.of(runs::incrementAndGet);
        FutureTask<Integer> any = new FutureTask<>(() -> scheduler.invokeAny(one));
        FutureTask<List<Future<Integer>>> all = new FutureTask<>(() -> scheduler.invokeAll(one));
        new Thread(any).start();
        new Thread(all).start();
        awaitUntil(() -> scheduler.pending() == 4);
        queue.broken = true;
        assertThat(scheduler.awaitTermination(60, SECONDS) && scheduler.isShutdown())
                .isTrue();
        futures.addAll(all.get());
        assertThat(futures).allMatch(Future::isCancelled);
        assertThatThrownBy(any::get).hasCauseInstanceOf(ExecutionException.class);
        assertThat(errors).anyMatch(failure -> failure.getMessage().equals("broken"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void tasksRunWhileTheHeapIsFullEvenInANewJvm(int threads) throws Exception {
        assertThat(FullHeap.run(Child.class, "" + threads)).isEqualToIgnoringNewLines("300 ended, periodic alive");
    }

    private ThreadFactory limited(Fault fault) {
        return work -> {
            if (threadsLeft.getAndDecrement() > 0) {
                return new Thread(work);
            }
            return switch (fault) {
                case FACTORY_THROWS -> throw new IllegalStateException("no thread");
                case FACTORY_RETURNS_NULL -> null;
                case START_THROWS ->
                    new Thread(work) {
                        @Override
                        public synchronized void start() {
                            throw new OutOfMemoryError("unable to create native thread");
                        }
                    };
            };
        };
    }

    /** The scheduler's clock stands still until the heap is full, so that no task has run before then. */
    static final class Child {
        private static final AtomicLong NOW = new AtomicLong();

        private Child() {}

        private static int size(TimerQueue<LoopTimer> queue) {
            synchronized (queue) {
                return queue.size();
            }
        }

        public static void main(String[] args) throws Exception {
            AtomicInteger runs = new AtomicInteger();
            AtomicInteger beats = new AtomicInteger();
            TimerQueue<LoopTimer> queue = TimerQueues.create();
            LoopBuilder settings =
                    TimerLoop.builder().queue(() -> queue).clock(NOW::get).errorHandler(failure -> {});
            try (TimerScheduler scheduler = TimerScheduler.create(Integer.parseInt(args[0]), settings)) {
                Future<?> periodic = scheduler.scheduleWithFixedDelay(beats::incrementAndGet, 20, 20, MILLISECONDS);
                List<Future<?>> futures = new ArrayList<>();
                for (int i = 0; i < 300; i++) {
                    futures.add(scheduler.schedule((Runnable) runs::incrementAndGet, 30, MILLISECONDS));
                }
                // A task that is still in the inbox needs room in the queue, and would wait until there is some.
                while (size(queue) <= futures.size()) {
                    Thread.sleep(1);
                }
                // Calls that the loop below makes are linked now, while there is memory for that.
                NOW.addAndGet(runs.get());
                Thread.sleep(1);
                FullHeap.fill();
                while (runs.get() < 300 || beats.get() < 1) {
                    NOW.addAndGet(1_000_000);
                    Thread.sleep(1);
                }
                FullHeap.free();
                // The queue may have had to grow for the periodic task's next run, which then waits until there is
                // room.
                for (int wanted = beats.get() + 3; beats.get() < wanted; Thread.sleep(1)) {
                    NOW.addAndGet(1_000_000);
                }
                for (Future<?> future : futures) {
                    future.get();
                }
                System.out.println(runs + " ended, periodic " + (periodic.isDone() ? "dead" : "alive"));
            }
        }
    }
}
