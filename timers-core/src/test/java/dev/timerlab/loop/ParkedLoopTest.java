package dev.timerlab.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The loop in real time. A lost wake-up shows as a wait that never ends. */
@Timeout(30)
class ParkedLoopTest {
    private final Clock clock = Clock.system();
    private final ParkWaiter waiter = new ParkWaiter(clock);
    private final TimerQueue<Runnable> queue = TimerQueues.create();
    private final EventLoop loop = new EventLoop(clock, waiter, Timers.of(queue, Runnable::run));
    private final Thread thread = new Thread(loop::run, "loop");

    @AfterEach
    void stopTheLoop() throws InterruptedException {
        loop.stop();
        thread.join();
    }

    @Test
    void theSystemClockCountsFromItsCreation() {
        long before = System.nanoTime();
        long reading = Clock.system().now();
        assertThat(reading).isBetween(0L, System.nanoTime() - before);
    }

    @Test
    void aShortTimerFiresNoEarlierThanItsDeadlineBesideACenturyLongOne() throws Exception {
        CompletableFuture<Long> firedAt = new CompletableFuture<>();
        queue.schedule(TimeUnit.DAYS.toNanos(36_500), () -> firedAt.complete(-1L));
        startAndAwaitParking(thread);
        long deadline = clock.now() + TimeUnit.MILLISECONDS.toNanos(5);
        loop.execute(() -> queue.schedule(deadline, () -> firedAt.complete(clock.now())));
        assertThat(firedAt.get()).isGreaterThanOrEqualTo(deadline);
    }

    @Test
    void everyTaskWakesTheLoopAndRunsOnItsThread() throws Exception {
        thread.start();
        for (int i = 0; i < 2000; i++) {
            assertThat(CompletableFuture.supplyAsync(Thread::currentThread, loop)
                            .get())
                    .isSameAs(thread);
        }
    }

    @Test
    void tasksFromSeveralThreadsAllRunInEachThreadsOrder() throws Exception {
        List<Integer> expected = IntStream.range(0, 2000).boxed().toList();
        List<List<Integer>> results = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        List<Thread> senders = results.stream()
                .map(result -> new Thread(() -> expected.forEach(number -> loop.execute(() -> result.add(number)))))
                .toList();
        thread.start();
        senders.forEach(Thread::start);
        for (Thread sender : senders) {
            sender.join();
        }
        CompletableFuture.runAsync(() -> {}, loop).get();
        assertThat(results).containsOnly(expected);
    }

    @Test
    void stoppingEndsAnIdleWait() throws InterruptedException {
        startAndAwaitParking(thread);
        loop.stop();
        thread.join();
        assertThat(thread.getState()).isEqualTo(Thread.State.TERMINATED);
    }

    @Test
    void anInterruptStopsTheLoopAndStaysSet() {
        Thread.currentThread().interrupt();
        loop.run();
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aWakeUpBeforeTheWaitIsRemembered() {
        waiter.wake();
        assertThat(waiter.await(Long.MAX_VALUE)).isTrue();
    }

    @Test
    void aWaitTooLongForALongStillParks() throws InterruptedException {
        ParkWaiter belowZero = new ParkWaiter(() -> -1000);
        Thread waiting = new Thread(() -> belowZero.await(Long.MAX_VALUE));
        startAndAwaitParking(waiting);
        assertThat(waiting.isAlive()).isTrue();
        belowZero.wake();
        waiting.join();
    }

    private static void startAndAwaitParking(Thread waiting) throws InterruptedException {
        waiting.start();
        while (!(LockSupport.getBlocker(waiting) instanceof ParkWaiter)) {
            waiting.join(1);
        }
    }
}
