package dev.timerlab.loop;

import static dev.timerlab.Threads.awaitUntil;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who waits for a loop that is blocked with a full backlog. The tests count a thread's waits, and time nothing. */
class BackPressureTest {
    private static final int FLOOD = 5 * TaskInbox.ALLOWANCE;

    private final TimerLoop blocked = TimerLoop.create();
    private final Semaphore gate = new Semaphore(0);
    private final AtomicInteger ran = new AtomicInteger();
    private final Runnable task = ran::incrementAndGet;

    @BeforeEach
    void blockAndFill() {
        blocked.execute(gate::acquireUninterruptibly);
        awaitUntil(gate::hasQueuedThreads);
        assertThat(waitsDuring(TaskInbox.ROOM, () -> blocked.execute(task))).isZero();
    }

    @AfterEach
    void everyTaskRuns() {
        gate.release();
        blocked.close();
        assertThat(ran).hasValue(TaskInbox.ROOM + FLOOD);
    }

    @Test
    void anOrdinaryThreadWaitsButLessThanOncePerTask() {
        assertThat(waitsDuring(FLOOD, () -> blocked.execute(task))).isBetween(1L, FLOOD / 2L);
    }

    @Test
    void anInterruptedThreadStaysInterruptedAndItsTasksAreAccepted() {
        Thread.currentThread().interrupt();
        assertThat(waitsDuring(FLOOD, () -> blocked.execute(task))).isZero();
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void anotherLoopsThreadNeverWaits() {
        Runnable everything = () -> {
            blocked.execute(task);
            LoopTimer timer = blocked.schedule(task, 2, TimeUnit.HOURS);
            timer.reset(1, TimeUnit.HOURS);
            timer.cancel();
        };
        try (TimerLoop other = TimerLoop.create()) {
            assertThat(CompletableFuture.supplyAsync(() -> waitsDuring(FLOOD, everything), other)
                            .join())
                    .isZero();
        }
    }

    @Test
    void anAdapterNeedNotWait() {
        assertThat(waitsDuring(FLOOD, () -> blocked.executeWithoutWaiting(task)))
                .isZero();
    }

    private static long waitsDuring(int times, Runnable call) {
        long before = waits();
        for (int i = 0; i < times; i++) {
            call.run();
        }
        return waits() - before;
    }

    @SuppressWarnings("deprecation") // Java 17 has no Thread.threadId.
    private static long waits() {
        return ManagementFactory.getThreadMXBean()
                .getThreadInfo(Thread.currentThread().getId())
                .getWaitedCount();
    }
}
