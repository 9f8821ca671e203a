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
@MethodSource("dev.timerlab.io.Way#supported")
class WaitersTest {
    private final Way way;
    private final Clock clock = Clock.system();
    private final AtomicInteger waits = new AtomicInteger();
    private final List<Throwable> errors = new ArrayList<>();
    private TimerLoop loop;

    WaitersTest(Way way) {
        this.way = way;
    }

    @BeforeEach
    void build() {
        loop = TimerLoop.builder()
                .clock(clock)
                .waiter(time -> counted(way.create(time)))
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
            Thread.sleep(5);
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
        assertSleeps();
    }

    @Test
    void anIdleLoopNeverWakes() throws Exception {
        loop.start();
        firedAt(1).get();
        assertSleeps();
    }

    @Test
    void aDeadlineThatWasGivenUpWakesNoLaterWait() throws Exception {
        try (Waiter waiter = way.create(clock)) {
            long givenUp = clock.now() + MILLISECONDS.toNanos(100);
            waiter.wake();
            waiter.await(givenUp);
            Future<Long> woken = inBackground(() -> {
                Thread.sleep(150);
                long time = clock.now();
                waiter.wake();
                return time;
            });
            assumeTrue(givenUp - clock.now() > MILLISECONDS.toNanos(50), "the machine stalled");
            long ended;
            do {
                waiter.await(Long.MAX_VALUE);
                ended = clock.now();
            } while (ended < givenUp);
            assertThat(ended).isGreaterThanOrEqualTo(woken.get());
        }
    }

    @Test
    void aSlowCallbackShortensTheNextWait() throws Exception {
        // The callback takes an hour on this clock, so a wait that ignored it would outlast the test.
        long hour = DAYS.toNanos(1) / 24;
        long[] skipped = {0};
        try (TimerLoop slow = TimerLoop.builder()
                .clock(() -> clock.now() + skipped[0])
                .waiter(way::create)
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
        SignalRoute route = SignalRoute.add("WINCH", receiver);
        try {
            Pointer thread = CompletableFuture.supplyAsync(
                            () -> Function.getFunction("c", "pthread_self").invokePointer(new Object[0]), loop.start())
                    .get();
            long start = clock.now();
            Future<Long> fired = firedAt(200);
            // A wait that began afresh at each signal would never end.
            do {
                assertThat(Function.getFunction("c", "pthread_kill").invokeInt(new Object[] {thread, sigwinch}))
                        .isZero();
                handled.acquire();
                Thread.sleep(10);
            } while (!fired.isDone());
            assertThat(fired.get() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(200));
        } finally {
            route.remove(receiver);
        }
    }

    @Test
    void aTimerThatRearmsItselfAtOnceDoesNotStarveTasks() throws Exception {
        rearmForEver(loop.start());
        assertThat(CompletableFuture.supplyAsync(loop::inLoop, loop).get()).isTrue();
    }

    @Test
    void noWakeUpIsLost() throws Exception {
        loop.start();
        Semaphore ran = new Semaphore(0);
        for (int i = 0; i < 500; i++) {
            loop.execute(ran::release);
            ran.acquire();
        }
        assertThat(ran.availablePermits()).isZero();
    }

    @Test
    void aWakeUpBeforeTheWaitEndsIt() {
        try (Waiter waiter = way.create(clock)) {
            waiter.wake();
            assertThat(waiter.await(Long.MAX_VALUE)).isTrue();
        }
    }

    @Test
    void anInterruptEndsTheRunAndStaysSetEveryTime() throws Exception {
        Thread runner = Thread.currentThread();
        for (int i = 0; i < 3; i++) {
            int before = waits.get();
            Future<?> interrupter = inBackground(() -> {
                eventually(() -> waits.get() > before);
                Thread.sleep(5);
                runner.interrupt();
                return null;
            });
            loop.run();
            loop.run();
            assertThat(Thread.interrupted()).isTrue();
            interrupter.get();
        }
        loop.start();
        assertSleeps();
    }

    @Test
    void wakingWhileAndAfterItClosesTouchesNoOtherFile(@TempDir Path folder) throws Exception {
        Waiter waiter = way.create(clock);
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
            TimerLoop.builder().waiter(way::create).build().close();
            try (TimerLoop other = TimerLoop.builder().waiter(way::create).build()) {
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

    /** A loop may still have a turn or two to finish, so a quiet spell gets a few chances. */
    private void assertSleeps() throws InterruptedException {
        List<Integer> wakeUps = new ArrayList<>();
        while (wakeUps.size() < 3 && !wakeUps.contains(0)) {
            Thread.sleep(20);
            int before = waits.get();
            Thread.sleep(130);
            wakeUps.add(waits.get() - before);
        }
        assertThat(wakeUps).contains(0);
    }

    private Waiter counted(Waiter waiter) {
        return new Waiter() {
            @Override
            public boolean await(long deadline) {
                waits.incrementAndGet();
                return waiter.await(deadline);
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
