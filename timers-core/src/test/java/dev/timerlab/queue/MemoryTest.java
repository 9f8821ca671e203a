package dev.timerlab.queue;

import static dev.timerlab.queue.Memory.allocatedBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.TimerQueue;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jol.info.GraphLayout;
import org.openjdk.jol.info.GraphStats;

/** Memory follows the live timers, not the operations. */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.timerlab.queue.QueueVariant#defaults")
class MemoryTest {
    private static final int LIVE = 1000;
    private static final long HOUR = TimeUnit.HOURS.toNanos(1);
    private static final long TIMEOUT = TimeUnit.SECONDS.toNanos(30);

    private static class Payload {}

    private final TimerQueue<Payload> queue;
    private final Payload payload = new Payload();
    private final long[] ids = new long[LIVE];
    private final SplittableRandom random = new SplittableRandom(1);
    private long now;

    MemoryTest(QueueVariant variant) {
        queue = variant.create();
    }

    @Test
    void aPayloadIsReleasedHoweverItsTimerEnds() {
        assertReleasedBy(queue::cancel);
        assertReleasedBy(id -> queue.poll(Long.MAX_VALUE));
        assertReleasedBy(id -> queue.clear());
        assertReleasedBy(id -> queue.expire(Long.MAX_VALUE, fired -> {}));
        assertReleasedBy(id -> queue.expire(Long.MAX_VALUE, fired -> queue.cancel(queue.schedule(HOUR, fired))));
        assertReleasedBy(id -> assertThatThrownBy(() -> queue.expire(Long.MAX_VALUE, fired -> {
            throw new IllegalStateException();
        })));
    }

    @Test
    void aPayloadIsReleasedIfItsActionMakesTheQueueGiveUpItsPage() {
        Payload first = new Payload() {};
        IntStream.range(0, 20_000).forEach(i -> queue.schedule(HOUR, payload));
        queue.schedule(0, first);
        assertThat(queue.expire(TIMEOUT, fired -> queue.clear())).isOne();
        assertThat(GraphLayout.parseInstance(queue).getClasses()).doesNotContain(first.getClass(), Payload.class);
    }

    @Test
    void aTimerThatItsActionSetsAgainKeepsItsPayload() {
        Payload other = new Payload();
        queue.schedule(0, payload);
        assertThat(queue.expire(TIMEOUT, fired -> queue.schedule(HOUR, fired))).isOne();
        assertThat(queue.expire(2 * HOUR, fired -> queue.schedule(3 * HOUR, fired == payload ? other : payload)))
                .isOne();
        assertThat(queue.poll(Long.MAX_VALUE)).isSameAs(other);
    }

    /** The fault of retention: zio/zio#4237. */
    @Test
    void endlessCancellingKeepsMemoryFlat() {
        assertFlat(slot -> {
            queue.cancel(ids[slot]);
            ids[slot] = queue.schedule(now + HOUR, payload);
        });
    }

    @Test
    void endlessMovingEarlierKeepsMemoryFlat() {
        assertFlat(slot -> queue.reschedule(ids[slot], HOUR - now));
    }

    @Test
    void endlessClearingKeepsMemoryFlat() {
        assertFlat(slot -> {
            queue.schedule(now + HOUR, payload);
            if (slot == 0 || queue.size() == LIVE) {
                queue.clear();
            }
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void memoryComesBackAfterAPeak(boolean byClearing) {
        long[] peak = new long[600_000];
        Arrays.setAll(peak, i -> queue.schedule(TIMEOUT + random.nextLong(TIMEOUT), payload));
        long atPeak = GraphStats.parseInstance(queue).totalSize();
        if (byClearing) {
            queue.clear();
        } else {
            Arrays.stream(peak).forEach(queue::cancel);
            System.gc();
        }
        assertThat(GraphStats.parseInstance(queue).totalSize()).isLessThan(atPeak / (byClearing ? 30 : 4));

        Arrays.stream(peak).forEach(id -> queue.schedule(HOUR, payload));
        assertThat(Arrays.stream(peak).filter(queue::cancel)).isEmpty();
        assertThat(queue.expire(Long.MAX_VALUE, fired -> {})).isEqualTo(peak.length);
    }

    @Test
    void aSizeThatKeepsRisingAndFallingAllocatesAlmostNothing() {
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 4; round++) {
            long before = allocatedBytes();
            for (int i = 0; i < 200_000; i++) {
                queue.schedule(random.nextLong(TIMEOUT), payload);
            }
            queue.expire(TIMEOUT, fired -> {});
            least = Math.min(least, allocatedBytes() - before);
        }
        assertThat(least).isLessThan(50_000);
    }

    @Test
    void aSteadyStateAllocatesNothing() {
        Consumer<Payload> ignore = fired -> {};
        long least = Long.MAX_VALUE;
        // The first round grows the queue, and any may be charged for the JVM's own work.
        for (int round = 0; round < 4; round++) {
            long before = allocatedBytes();
            for (int i = 0; i < 50_000; i++) {
                now += TIMEOUT / LIVE;
                int slot = random.nextInt(LIVE);
                long deadline = now + random.nextLong(TIMEOUT);
                if (i % 2 == 0 || !queue.reschedule(ids[slot], deadline)) {
                    queue.cancel(ids[slot]);
                    ids[slot] = queue.schedule(deadline, payload);
                }
                queue.expire(Math.min(now, queue.nextPollTime()), ignore);
                queue.expire(now, ignore);
            }
            least = Math.min(least, allocatedBytes() - before);
        }
        assertThat(least).as("bytes, those of reading the counter included").isLessThan(2000);
    }

    @ParameterizedTest(name = "by firing: {0}, the newest survive: {1}")
    @CsvSource({"false, false", "true, false", "false, true"})
    void aFewSurvivorsDoNotKeepThePeak(boolean byFiring, boolean newest) {
        long[] peak = new long[1_000_000];
        IntPredicate survives = i -> newest ? i >= peak.length - LIVE : i % (peak.length / LIVE) == 0;
        Arrays.setAll(peak, i -> queue.schedule(survives.test(i) ? HOUR + i : i, payload));
        if (byFiring) {
            queue.expire(TIMEOUT, fired -> {});
        } else {
            IntStream.range(0, peak.length).filter(survives.negate()).forEach(i -> queue.cancel(peak[i]));
        }
        System.gc();
        assertThat(GraphStats.parseInstance(queue).totalSize()).isLessThan(8_000_000);
        assertThat(IntStream.range(0, peak.length)
                        .filter(i -> queue.deadline(peak[i]).isPresent()))
                .hasSize(LIVE)
                .allMatch(i -> queue.deadline(peak[i]).orElseThrow() == HOUR + i);
    }

    private void assertReleasedBy(Consumer<Long> ending) {
        long id = queue.schedule(HOUR, payload);
        assertThat(GraphLayout.parseInstance(queue).getClasses()).contains(Payload.class);
        ending.accept(id);
        assertThat(GraphLayout.parseInstance(queue).getClasses()).doesNotContain(Payload.class);
    }

    /** Ten times the operations may add a few spare nodes, but not a fraction of a byte each. */
    private void assertFlat(IntConsumer operation) {
        Arrays.setAll(ids, slot -> queue.schedule(HOUR, payload));
        long settled = sizeAfter(20_000, operation);
        assertThat(sizeAfter(200_000, operation)).isLessThan(settled + 32_000);
    }

    private long sizeAfter(int count, IntConsumer operation) {
        for (int i = 0; i < count; i++) {
            now += 1000;
            operation.accept(random.nextInt(LIVE));
        }
        return GraphLayout.parseInstance(queue).totalSize();
    }
}
