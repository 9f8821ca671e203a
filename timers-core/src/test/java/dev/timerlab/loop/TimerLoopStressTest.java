package dev.timerlab.loop;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.TimerQueues;
import dev.timerlab.loop.LoopTimer.Status;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Four threads schedule, reset and cancel each other's timers while the loop fires them, and one of them stops it. */
class TimerLoopStressTest {
    private static final int THREADS = 4;
    private static final int ROUNDS = 100;
    private static final int OPERATIONS_BEFORE_THE_STOP = 100_000;

    @Test
    @Timeout(300)
    void everyTimerOfTenMillionOperationsEndsExactlyOnce() {
        Map<Status, Integer> endings = new EnumMap<>(Status.class);
        for (int seed = 0; seed < ROUNDS; seed++) {
            new Round(seed).play().forEach(ledger -> endings.merge(ledger.status, 1, Integer::sum));
        }
        assertThat(endings).containsOnlyKeys(Status.FIRED, Status.CANCELLED, Status.ABANDONED);
        assertThat(endings.values()).allMatch(count -> count > 10_000);
    }

    /** Counts the ways in which one timer was seen to end. */
    private static final class Ledger {
        final AtomicInteger endings = new AtomicInteger();
        volatile Status status;
        volatile LoopTimer timer;

        void ended(Status how) {
            status = how;
            endings.incrementAndGet();
        }
    }

    private static final class Round {
        final int seed;
        final TimerLoop loop;
        final List<Throwable> errors = new CopyOnWriteArrayList<>();
        final AtomicReferenceArray<Ledger> recent = new AtomicReferenceArray<>(512);
        final AtomicInteger operations = new AtomicInteger();
        final LongAdder tasksWaiting = new LongAdder();
        final List<LoopTimer> returned = new CopyOnWriteArrayList<>();

        Round(int seed) {
            this.seed = seed;
            String queue = TimerQueues.names().get(seed % TimerQueues.names().size());
            loop = TimerLoop.builder()
                    .queue(() -> TimerQueues.create(queue))
                    .errorHandler(errors::add)
                    .build()
                    .start();
        }

        List<Ledger> play() {
            List<CompletableFuture<List<Ledger>>> producers = IntStream.range(0, THREADS)
                    .mapToObj(nth -> CompletableFuture.supplyAsync(() -> produce(nth), run -> new Thread(run).start()))
                    .toList();
            List<Ledger> ledgers = new ArrayList<>();
            producers.forEach(producer -> ledgers.addAll(producer.join()));
            loop.close();
            returned.addAll(loop.whenStopped().join());

            Set<LoopTimer> unclaimed = new HashSet<>(returned);
            assertThat(unclaimed).hasSameSizeAs(returned);
            ledgers.stream()
                    .filter(ledger -> unclaimed.remove(ledger.timer))
                    .forEach(ledger -> ledger.ended(Status.ABANDONED));
            assertThat(unclaimed).as("returned, but refused").isEmpty();
            assertThat(ledgers)
                    .as("seed %d", seed)
                    .allMatch(ledger -> ledger.endings.get() == 1 && ledger.status == ledger.timer.status());
            assertThat(errors).isEmpty();
            assertThat(loop.pending()).isZero();
            assertThat(stopsAtOnce() || tasksWaiting.sum() == 0)
                    .as("every accepted task ran")
                    .isTrue();
            return ledgers;
        }

        boolean stopsAtOnce() {
            return seed % 2 == 0;
        }

        List<Ledger> produce(int nth) {
            SplittableRandom random = new SplittableRandom(seed * THREADS + nth);
            List<Ledger> accepted = new ArrayList<>();
            for (int refusals = 0; refusals < 50; ) {
                if (operations.incrementAndGet() == OPERATIONS_BEFORE_THE_STOP) {
                    if (stopsAtOnce()) {
                        returned.addAll(loop.stopNow());
                    } else {
                        loop.stop();
                    }
                }
                try {
                    operate(random, accepted);
                } catch (RejectedExecutionException refused) {
                    assertThat(operations.get()).isGreaterThanOrEqualTo(OPERATIONS_BEFORE_THE_STOP);
                    refusals++;
                }
            }
            return accepted;
        }

        void operate(SplittableRandom random, List<Ledger> accepted) {
            int slot = random.nextInt(recent.length());
            long delay = random.nextInt(20) == 0 ? 3_600_000_000L : random.nextInt(-10, 200);
            Ledger other = recent.get(slot);
            int dice = random.nextInt(100);
            if (other == null || dice < 40) {
                Ledger ledger = new Ledger();
                ledger.timer = dice == 0
                        ? loop.repeat(() -> {}, delay, 20_000, MICROSECONDS, Repeat.FIXED_RATE_SKIP)
                        : loop.schedule(() -> ledger.ended(Status.FIRED), delay, MICROSECONDS);
                accepted.add(ledger);
                recent.set(slot, ledger);
            } else if (dice < 70) {
                other.timer.reset(delay, MICROSECONDS);
            } else if (dice < 95) {
                cancel(other);
            } else {
                loop.execute(() -> {
                    cancel(other);
                    tasksWaiting.decrement();
                });
                tasksWaiting.increment();
            }
        }

        static void cancel(Ledger ledger) {
            if (ledger.timer.cancel()) {
                ledger.ended(Status.CANCELLED);
            }
        }
    }
}
