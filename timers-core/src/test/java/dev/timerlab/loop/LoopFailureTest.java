package dev.timerlab.loop;

import static dev.timerlab.Threads.awaitUntil;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.FailingQueue;
import dev.timerlab.FullHeap;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** A loop loses no timer when there is no memory or no thread. */
class LoopFailureTest {
    private static final Runnable NOTHING = Thread::onSpinWait;

    private final FailingQueue<LoopTimer> queue = new FailingQueue<>();
    private final List<Throwable> errors = new CopyOnWriteArrayList<>();
    private final LoopBuilder settings = TimerLoop.builder().queue(() -> queue).errorHandler(errors::add);
    private final Semaphore ran = new Semaphore(0);

    @Test
    void timersThatFindNoRoomFireLaterAndTasksRunMeanwhile() throws Exception {
        try (TimerLoop loop = settings.build().start()) {
            queue.full = true;
            loop.schedule(ran::release, 0, SECONDS);
            CompletableFuture.runAsync(() -> loop.schedule(ran::release, 0, SECONDS), loop)
                    .get();
            awaitUntil(() -> queue.failures.get() > 10);
            loop.execute(() -> queue.full = false);
            ran.acquire(2);
            assertThat(errors).singleElement().isInstanceOf(OutOfMemoryError.class);
        }
    }

    @Test
    void aPeriodicTimerThatFindsNoRoomAfterARunGoesOn() throws Exception {
        try (TimerLoop loop = settings.build().start()) {
            Runnable filling = () -> {
                queue.full = queue.failures.get() == 0;
                ran.release();
            };
            loop.repeat(filling, 0, 1, MILLISECONDS, Repeat.FIXED_DELAY);
            awaitUntil(() -> queue.failures.get() > 3);
            assertThat(ran.drainPermits()).isOne();
            queue.full = false;
            ran.acquire(3);
        }
    }

    @Test
    void aTimerThatIsMovedEarlierWhileThereIsNoRoomFiresOnceThereIs() throws Exception {
        try (TimerLoop loop = settings.build().start()) {
            queue.full = true;
            assertThat(loop.schedule(ran::release, 1, HOURS).reset(0, SECONDS)).isTrue();
            awaitUntil(() -> queue.failures.get() > 10);
            queue.full = false;
            ran.acquire();
            assertThat(loop.pending()).isZero();
        }
    }

    @Test
    void inVirtualTimeTheErrorComesOutOfRunAndAPostponedTimerSurvivesIt() {
        VirtualClock clock = new VirtualClock(0);
        TimerLoop loop = settings.clock(clock)
                .waiter(same -> new VirtualWaiter(clock, EventSource.NONE))
                .build();
        LoopTimer timer = loop.schedule(ran::release, 2, SECONDS);
        loop.schedule(
                () -> {
                    CompletableFuture.runAsync(() -> timer.reset(8, SECONDS)).join();
                    queue.full = true;
                },
                1,
                SECONDS);
        assertThatThrownBy(loop::run).isInstanceOf(OutOfMemoryError.class);
        queue.full = false;
        loop.run();
        assertThat(ran.availablePermits()).isOne();
        assertThat(clock.now()).isEqualTo(SECONDS.toNanos(9));
    }

    @Test
    void withALongInboxAndNoRoomInTheQueueACancelWorksAndAStopReturnsTheRest() {
        TimerLoop loop = settings.build();
        queue.full = true;
        List<LoopTimer> accepted = new ArrayList<>();
        for (int i = 0; i < 50 * Sizes.STRIPED.mostCopied(); i++) {
            accepted.add(loop.schedule(NOTHING, 1, HOURS));
        }
        assertThat(queue.failures).hasPositiveValue();
        assertThat(accepted.remove(0).cancel()).isTrue();
        assertThat(loop.pending()).isEqualTo(accepted.size());
        assertThat(loop.stopNow()).hasSameSizeAs(accepted);
        assertThat(accepted).allMatch(timer -> timer.status() == LoopTimer.Status.ABANDONED);
        assertThat(loop.pending()).isZero();
    }

    @Test
    void aWaiterThatFindsNoMemoryIsTriedAgain() throws Exception {
        AtomicInteger waits = new AtomicInteger();
        LoopBuilder failingTwice = settings.waiter(clock -> new Waiter() {
            private final Waiter parking = new ParkWaiter(clock);

            @Override
            public boolean await(long deadline) {
                if (waits.incrementAndGet() <= 2) {
                    throw new OutOfMemoryError("injected");
                }
                return parking.await(deadline);
            }

            @Override
            public void wake() {
                parking.wake();
            }
        });
        try (TimerLoop loop = failingTwice.build().start()) {
            loop.schedule(ran::release, 0, SECONDS);
            ran.acquire();
            assertThat(errors).hasSize(1);
        }
    }

    @Test
    void timersLeaveTheNurseryAndReachTheirWorkerDespiteAFullHeapInANewJvm() throws Exception {
        assertThat(FullHeap.run(Child.class)).isEqualToIgnoringNewLines("10000 fired");
    }

    @Test
    void aLoopWhoseThreadCannotBeMadeKeepsItsTimersAndCanBeStartedAgain() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        try (TimerLoop loop = settings.threadFactory(work -> calls.incrementAndGet() == 1 ? null : new Thread(work))
                .build()) {
            loop.schedule(ran::release, 0, SECONDS);
            assertThatThrownBy(loop::start).hasMessageContaining("thread factory");
            loop.start();
            ran.acquire();
        }
    }

    /** The clock stands still until the heap is full. The timers that had reached the queue by then fire while it is. */
    static final class Child {
        private static final int TIMERS = 10_000;

        private Child() {}

        public static void main(String[] args) throws Exception {
            AtomicLong now = new AtomicLong();
            AtomicInteger fired = new AtomicInteger();
            TimerLoop loop = TimerLoop.builder()
                    .clock(now::get)
                    .errorHandler(failure -> {})
                    .build();
            for (int i = 0; i < TIMERS; i++) {
                loop.schedule(fired::incrementAndGet, 300, MILLISECONDS, Runnable::run);
            }
            try (TimerLoop running = loop.start()) {
                CompletableFuture.runAsync(NOTHING, running).join();
                int filed = Sizes.STRIPED.largeQueue();
                // Calls that the loop below makes are linked now, while there is memory for that.
                now.addAndGet(fired.get());
                Thread.sleep(1);
                FullHeap.fill();
                now.addAndGet(300_000_000);
                while (fired.get() < filed) {
                    Thread.sleep(1);
                }
                FullHeap.free();
                running.stopWhenIdle();
                running.whenStopped().join();
            }
            System.out.println(fired + " fired");
        }
    }
}
