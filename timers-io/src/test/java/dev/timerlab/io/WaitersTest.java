package dev.timerlab.io;

import static dev.timerlab.io.Support.eventually;
import static dev.timerlab.io.Support.inBackground;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Function;
import com.sun.jna.Pointer;
import dev.timerlab.loop.Clock;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.TimerLoop;
import dev.timerlab.loop.Waiter;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** One suite for every way of waiting in real time, with the faults that other loops shipped. */
@ParameterizedClass
@MethodSource("dev.timerlab.io.WaiterKind#supported")
class WaitersTest {
    private static final long NOT_WAITING = Long.MIN_VALUE;

    private final WaiterKind kind;
    private final Clock clock = Clock.system();
    private final AtomicInteger waits = new AtomicInteger();
    private final List<Throwable> errors = new ArrayList<>();
    private TimerLoop loop;
    /** The deadline of the wait in progress. */
    private volatile long waitingUntil = NOT_WAITING;

    WaitersTest(WaiterKind kind) {
        this.kind = kind;
    }

    @BeforeEach
    void build() {
        loop = TimerLoop.builder()
                .clock(clock)
                .waiter(time -> counted(kind.create(time)))
                .errorHandler(errors::add)
                .build();
    }

    @AfterEach
    void close() {
        loop.close();
        assertThat(errors).isEmpty();
    }

    @Test
    void aChainOfShortTimersIsNeverEarlyAndDoesNotSpin() {
        List<Long> lateness = new ArrayList<>();
        chain(100, lateness);
        loop.run();
        assertThat(lateness).hasSize(100).allMatch(late -> late >= 0);
        assertThat(waits.get()).isLessThanOrEqualTo(400);
    }

    @Test
    void delaysOfNothingOrLessRunOnAnIdleLoop() throws Exception {
        loop.start();
        Semaphore ran = new Semaphore(0);
        for (long delay : new long[] {0, -1, 1, Long.MIN_VALUE}) {
            awaitLongWait();
            loop.schedule(ran::release, delay, NANOSECONDS);
            ran.acquire();
        }
        assertThat(loop.pending()).isZero();
    }

    @Test
    void hugeDelaysNeitherFireNorHoldUpShortOnes() throws Exception {
        loop.start();
        for (long days : new long[] {Long.MAX_VALUE, 292 * 365, 100 * 365}) {
            LoopTimer far = loop.schedule(() -> {}, days, DAYS);
            firedAt(5).get();
            assertThat(far.status()).isEqualTo(LoopTimer.Status.PENDING);
        }
        assertSleeps(130);
    }

    @Test
    void anIdleLoopNeverWakes() throws Exception {
        loop.start();
        firedAt(1).get();
        assertSleeps(2100);
    }

    @Test
    void aDeadlineThatWasGivenUpWakesNoLaterWait() throws Exception {
        // If this thread stalls, the deadline passes before it is given up. A faulty waiter fails every attempt.
        eventually(() -> {
            try (Waiter waiter = kind.create(clock)) {
                waiter.wake();
                waiter.await(clock.now() + MILLISECONDS.toNanos(50));
                AtomicBoolean woken = new AtomicBoolean();
                CompletableFuture.delayedExecutor(100, MILLISECONDS).execute(() -> {
                    woken.set(true);
                    waiter.wake();
                });
                waiter.await(Long.MAX_VALUE);
                return woken.get();
            }
        });
    }

    @Test
    void aWaitEndsEveryTimeOnAClockThatLagsAndHasAnyOrigin() {
        for (long now : new long[] {Long.MIN_VALUE / 2, 0, Long.MAX_VALUE / 2}) {
            try (Waiter waiter = kind.create(() -> now)) {
                for (int i = 0; i < 3; i++) {
                    assertThat(waiter.await(now + MILLISECONDS.toNanos(1))).isTrue();
                }
            }
        }
    }

    @Test
    void aSlowCallbackShortensTheNextWait() throws Exception {
        // The callback takes an hour on this clock, so a wait that ignored it would outlast the test.
        long hour = DAYS.toNanos(1) / 24;
        long[] skipped = {0};
        try (TimerLoop slow = TimerLoop.builder()
                .clock(() -> clock.now() + skipped[0])
                .waiter(kind::create)
                .build()) {
            long deadline = slow.deadlineIn(20, MILLISECONDS) + hour;
            slow.schedule(() -> skipped[0] = hour, 0, MILLISECONDS);
            slow.scheduleAt(slow::stop, deadline);
            slow.run();
            assertThat(slow.clock().now()).isGreaterThanOrEqualTo(deadline);
        }
    }

    @Test
    void aTimerFiresWhileSignalsKeepInterruptingTheWait() throws Exception {
        assumeTrue(TimerFdWaiter.isSupported(), "signals one thread through JNA, on Linux");
        int sigwinch = 28;
        Semaphore handled = new Semaphore(0);
        Runnable receiver = handled::release;
        SignalDispatcher dispatcher = SignalDispatcher.subscribe("WINCH", receiver);
        try {
            Pointer thread = CompletableFuture.supplyAsync(
                            () -> Function.getFunction("c", "pthread_self").invokePointer(new Object[0]), loop.start())
                    .get();
            long start = clock.now();
            Future<Long> fired = firedAt(50);
            // A wait that began afresh at each signal would never end.
            do {
                assertThat(Function.getFunction("c", "pthread_kill").invokeInt(new Object[] {thread, sigwinch}))
                        .isZero();
                handled.acquire();
            } while (!fired.isDone());
            assertThat(fired.get() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(50));
        } finally {
            dispatcher.unsubscribe(receiver);
        }
    }

    @Test
    void aTimerThatRearmsItselfAtOnceDoesNotStarveTasks() throws Exception {
        rearmForEver(loop.start());
        assertThat(CompletableFuture.supplyAsync(loop::inLoop, loop).get()).isTrue();
    }

    @Test
    void noWakeUpIsLost() {
        loop.start();
        // Each hand-over races with the loop going back to sleep after the previous one, with no deadline to save it.
        for (int i = 0; i < 500; i++) {
            CompletableFuture<Boolean> ran = new CompletableFuture<>();
            Runnable work = () -> ran.complete(loop.inLoop());
            if (i % 2 == 0) {
                loop.execute(work);
            } else {
                loop.schedule(work, 0, NANOSECONDS);
            }
            assertThat(ran)
                    .as("hand-over %d", i)
                    .succeedsWithin(Support.PATIENCE)
                    .isEqualTo(true);
        }
    }

    @Test
    void aWakeUpBeforeTheWaitEndsIt() {
        try (Waiter waiter = kind.create(clock)) {
            waiter.wake();
            assertThat(waiter.await(Long.MAX_VALUE)).isTrue();
        }
    }

    @Test
    void anInterruptEndsTheRunAndStaysSetEveryTime() throws Exception {
        Thread runner = Thread.currentThread();
        for (int i = 0; i < 3; i++) {
            Future<?> interrupter = inBackground(() -> {
                awaitLongWait();
                runner.interrupt();
                return null;
            });
            loop.run();
            loop.run();
            assertThat(Thread.interrupted()).isTrue();
            interrupter.get();
        }
        loop.start();
        assertSleeps(130);
    }

    @Test
    void wakingWhileAndAfterItClosesTouchesNoOtherFile(@TempDir Path folder) throws Exception {
        Waiter waiter = kind.create(clock);
        AtomicBoolean done = new AtomicBoolean();
        CountDownLatch waking = new CountDownLatch(1);
        Future<?> waker = inBackground(() -> {
            while (!done.get()) {
                waiter.wake();
                waking.countDown();
            }
            return null;
        });
        waking.await();
        waiter.close();
        List<FileChannel> heirs = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            heirs.add(FileChannel.open(Files.createFile(folder.resolve("heir" + i)), StandardOpenOption.WRITE));
        }
        waiter.wake();
        waiter.close();
        done.set(true);
        waker.get();
        for (var heir : heirs) {
            try (heir) {
                assertThat(heir.size()).isZero();
                assertThat(heir.write(ByteBuffer.allocate(1))).isOne();
            }
        }
    }

    @Test
    void closingFreesEveryDescriptorAndThread() throws Exception {
        loop.close();
        Support.assertLeavesNothingOpen(() -> {
            TimerLoop.builder().waiter(kind::create).build().close();
            try (TimerLoop other = TimerLoop.builder().waiter(kind::create).build()) {
                other.start().schedule(() -> {}, 1, DAYS);
                return CompletableFuture.runAsync(() -> {}, other).get();
            }
        });
    }

    static void rearmForEver(TimerLoop loop) {
        loop.schedule(() -> rearmForEver(loop), 0, NANOSECONDS);
    }

    private void chain(int links, List<Long> lateness) {
        long deadline = loop.deadlineIn(900, MICROSECONDS);
        loop.scheduleAt(
                () -> {
                    lateness.add(clock.now() - deadline);
                    if (links > 1) {
                        chain(links - 1, lateness);
                    } else {
                        loop.stop();
                    }
                },
                deadline);
    }

    private Future<Long> firedAt(long millis) {
        CompletableFuture<Long> fired = new CompletableFuture<>();
        loop.schedule(() -> fired.complete(clock.now()), millis, MILLISECONDS);
        return fired;
    }

    private void awaitLongWait() throws Exception {
        eventually(() -> waitingUntil > clock.now() + DAYS.toNanos(1));
    }

    /**
     * Only real time can show that a real waiter stays asleep. A late wake-up from earlier work just costs an attempt, but a
     * waiter that wakes at least once in this long fails every attempt.
     */
    private void assertSleeps(long millis) throws Exception {
        awaitLongWait();
        eventually(() -> {
            int before = waits.get();
            Thread.sleep(millis);
            return waits.get() == before;
        });
    }

    private Waiter counted(Waiter waiter) {
        return new Waiter() {
            @Override
            public boolean await(long deadline) {
                waits.incrementAndGet();
                waitingUntil = deadline;
                try {
                    return waiter.await(deadline);
                } finally {
                    waitingUntil = NOT_WAITING;
                }
            }

            @Override
            public void wake() {
                waiter.wake();
            }

            @Override
            public void close() {
                waiter.close();
            }
        };
    }
}
