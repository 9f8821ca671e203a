package dev.timerlab.loop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Timers fire at their deadlines, and equal deadlines in the order of setting, whichever way each took to the queue. */
class FiringOrderTest {
    private static final long STEP = MILLISECONDS.toNanos(10);

    @Test
    void randomScriptsFireAsASortedListWould() {
        for (int seed = 0; seed < 150; seed++) {
            new Script(seed).play();
        }
    }

    @Test
    void aNewTimerIsNotOvertakenWhileTheLoopWorksOffABacklog() {
        VirtualClock clock = new VirtualClock(0);
        TimerLoop loop = TimerLoop.builder().clock(clock).build();
        List<Long> fired = new ArrayList<>();
        LongConsumer set = deadline -> loop.scheduleAt(() -> fired.add(deadline), deadline);
        LongStream.of(0, 0, 0, 2).forEach(set);
        loop.timers.expire(clock.now(), 1);
        set.accept(1);
        clock.advanceTo(2);
        while (loop.timers.nextPollTime() <= clock.now()) {
            loop.timers.expire(clock.now(), EventLoop.TURN_LIMIT);
        }
        assertThat(fired).containsExactly(0L, 0L, 0L, 1L, 2L);
    }

    @Test
    void aTaskSetsItsTimerBehindTheOneThatItsSenderSetEarlier() {
        List<String> fired = new ArrayList<>();
        try (TimerLoop loop = TimerLoop.builder().clock(() -> 0).build().start()) {
            for (int i = 0; i < 500; i++) {
                CompletableFuture<Boolean> done = new CompletableFuture<>();
                fired.clear();
                loop.scheduleAt(() -> fired.add("first"), 0);
                loop.execute(() -> loop.scheduleAt(() -> done.complete(fired.add("second")), 0));
                done.join();
                assertThat(fired).containsExactly("first", "second");
            }
        }
    }

    /** Deadlines are multiples of a step, so ties are common. Timers are changed both between runs and from callbacks. */
    private static final class Script implements Waiter {
        final int seed;
        final SplittableRandom random;
        final VirtualClock clock = new VirtualClock(0);
        final List<Throwable> errors = new ArrayList<>();
        final List<Expected> all = new ArrayList<>();
        final TreeSet<Expected> expected = new TreeSet<>(
                Comparator.<Expected>comparingLong(timer -> timer.deadline).thenComparingLong(timer -> timer.order));
        final TimerLoop loop;

        long sets;
        long horizon;
        boolean changing = true;

        Script(int seed) {
            this.seed = seed;
            random = new SplittableRandom(seed);
            loop = TimerLoop.builder()
                    .sizes(new Sizes(2, 4, 2, seed % 3))
                    .clock(clock)
                    .waiter(same -> this)
                    .errorHandler(errors::add)
                    .build();
        }

        void play() {
            for (int round = 0; round < 30; round++) {
                for (int changes = random.nextInt(400); changes > 0; changes--) {
                    change();
                }
                if (seed % 5 < 2 && round % 10 == 5) {
                    cancelAFlood();
                }
                horizon += STEP * random.nextInt(6);
                loop.run();
            }
            changing = false;
            horizon = Long.MAX_VALUE - 1;
            loop.run();
            assertThat(errors).as("seed %d", seed).isEmpty();
            assertThat(expected).as("seed %d", seed).isEmpty();
            assertThat(loop.timers.list()).isEmpty();
        }

        /** Fills the nursery with cancelled timers among the others, so that it is swept. */
        void cancelAFlood() {
            List<LoopTimer> flood = new ArrayList<>();
            for (int i = 0; i < 2 * expected.size() + 2000; i++) {
                flood.add(loop.scheduleAt(() -> errors.add(new AssertionError("cancelled")), Long.MAX_VALUE - 1));
                if (i % 50 == 0) {
                    change();
                }
            }
            loop.timers.nextPollTime();
            flood.forEach(LoopTimer::cancel);
        }

        void change() {
            long delay = (random.nextInt(seed % 2 == 0 ? 40 : 100) + clock.now() / STEP + 1) * STEP - clock.now();
            int dice = random.nextInt(100);
            if (all.isEmpty() || dice < 90) {
                Expected timer = new Expected(dice < 3);
                timer.handle = timer.periodic
                        ? loop.repeat(timer, delay, 30 * STEP, NANOSECONDS, Repeat.FIXED_DELAY)
                        : loop.schedule(timer, delay, NANOSECONDS);
                all.add(timer);
                timer.expectIn(delay);
                return;
            }
            Expected timer = all.get(all.size() - 1 - random.nextInt(Math.min(all.size(), 500)));
            // A timer that another thread postpones takes its place only when its old deadline comes up.
            boolean keepsOrder = loop.inLoop() || clock.now() + delay < timer.deadline;
            if (dice < 95 && expected.remove(timer)) {
                assertThat(timer.handle.cancel()).isTrue();
            } else if (keepsOrder && expected.remove(timer)) {
                assertThat(timer.handle.reset(delay, NANOSECONDS)).isTrue();
                timer.expectIn(delay);
            }
        }

        @Override
        public boolean await(long deadline) {
            clock.advanceTo(Math.min(deadline, horizon));
            return deadline <= horizon;
        }

        @Override
        public void wake() {}

        final class Expected implements Runnable {
            final boolean periodic;
            LoopTimer handle;
            long deadline;
            long order;

            Expected(boolean periodic) {
                this.periodic = periodic;
            }

            void expectIn(long delay) {
                deadline = clock.now() + delay;
                order = sets++;
                expected.add(this);
            }

            @Override
            public void run() {
                if (expected.pollFirst() != this || clock.now() != deadline) {
                    throw new AssertionError("timer " + order + " for " + deadline + " fired at " + clock.now());
                }
                if (changing && random.nextInt(10) == 0) {
                    change();
                }
                if (periodic && changing) {
                    expectIn(30 * STEP);
                } else {
                    handle.cancel();
                }
            }
        }
    }
}
