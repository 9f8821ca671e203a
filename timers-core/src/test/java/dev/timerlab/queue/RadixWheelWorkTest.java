package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.timerlab.queue.RadixWheel.Geometry;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jol.info.GraphStats;

/** No call does much, whatever the size. Work is counted in entries moved and in bytes, never in time. */
class RadixWheelWorkTest {
    private static final int SIZE = 200_000;
    private static final long SECOND = 1_000_000_000L;

    /** A few crowded buckets. At some nanoseconds per entry, this is well under a millisecond. */
    private static final int MOST_IN_A_CALL = 6 * Geometry.DEFAULT.crowded();

    /** About 10 microseconds of work. Under one loop turn in a thousand may do more; a turn has 16 events or one firing. */
    private static final int LONG_CALL = 1000;

    private static final Object PAYLOAD = new Object();

    private final RadixWheel<Object> queue = new RadixWheel<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private final long[] ids = new long[SIZE];

    /** Just before a carry into a high digit, where a classic wheel cascades nearly everything at once. */
    private long now = (1L << 42) - 20 * SECOND;

    private long movedBefore;
    private long mostInACall;
    private long longCalls;

    enum Steady {
        HOLD,
        HEARTBEAT,
        KEEPALIVE,
        /** The clock is read once a second, so tens of thousands of timers share each deadline. */
        KEEPALIVE_ON_A_COARSE_CLOCK,
        RPC,
        MOVING_EARLIER
    }

    enum Pattern {
        EQUAL(i -> 7),
        ASCENDING(i -> 1000L * i),
        DESCENDING(i -> -1000L * i),
        CLUSTERS_AT_EVERY_SCALE(i -> (1L << (i % 63)) + i / 63),
        TWO_DEADLINES_IN_TURN(i -> i % 2 == 0 ? Long.MIN_VALUE : Long.MAX_VALUE);

        @SuppressWarnings("ImmutableEnumChecker") // A pure function.
        final IntToLongFunction deadline;

        Pattern(IntToLongFunction deadline) {
            this.deadline = deadline;
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSteadyLoadIsSpreadOverTheCallsAndStaysSmall(Steady load) {
        for (int i = 0; i < SIZE; i++) {
            ids[i] = schedule(now + (long) (random.nextDouble() * 30 * SECOND));
        }
        int operations = 10 * SIZE;
        longCalls = 0;
        for (int i = 0; i < operations; i++) {
            now += 5 * SECOND / SIZE;
            touch(load, random.nextInt(SIZE));
            while (poll(now) != null) {
                if (load == Steady.HOLD || load == Steady.HEARTBEAT) {
                    schedule(now + (long) (10 * SECOND * (load == Steady.HOLD ? random.nextExponential() : 1)));
                }
            }
        }
        // A poll has to get through all the entries of one deadline, and on a coarse clock those are many.
        assertThat(mostInACall).isLessThan(load == Steady.KEEPALIVE_ON_A_COARSE_CLOCK ? SIZE / 4 : MOST_IN_A_CALL);
        assertThat(moved()).isLessThan((load == Steady.MOVING_EARLIER ? 8L : 4L) * operations);
        if (load != Steady.KEEPALIVE_ON_A_COARSE_CLOCK && load != Steady.MOVING_EARLIER) {
            assertThat(longCalls)
                    .isLessThan(operations / (load == Steady.HOLD || load == Steady.HEARTBEAT ? 1000 : 16_000));
        }
        assertThat(RadixInvariants.check(queue).largestBucket()).isLessThan(3 * Geometry.DEFAULT.crowded());
        assertThat(bytes()).isLessThan(49L * SIZE);
    }

    @ParameterizedTest
    @EnumSource
    void aHostileOrderIsFilledAndDrainedInSmallSteps(Pattern pattern) {
        IntStream.range(0, SIZE).forEach(i -> schedule(pattern.deadline.applyAsLong(i)));
        RadixInvariants.check(queue);
        for (int left = SIZE; left > 0; left--) {
            assertEquals(PAYLOAD, poll(Long.MAX_VALUE));
        }
        assertThat(poll(Long.MAX_VALUE)).isNull();
        // With clusters at every scale, the first poll finds a bucket on every level, and carries them all down.
        assertThat(mostInACall).isLessThan((pattern == Pattern.CLUSTERS_AT_EVERY_SCALE ? 3L : 1L) * MOST_IN_A_CALL);
        assertThat(moved()).isLessThan(8L * SIZE);
        assertThat(RadixInvariants.check(queue).wheels()).isLessThanOrEqualTo(1);
    }

    @Test
    void nearTimersCostAFarClusterOneBatchAtMost() {
        IntStream.range(0, SIZE).forEach(i -> schedule(now + 1000 * SECOND + random.nextLong(SECOND)));
        schedule(now + 1);
        poll(now + 1);
        poll(now + 1);
        long moved = moved();
        for (int i = 0; i < 10_000; i++) {
            schedule(now + 1000);
            now += 1000;
            assertEquals(PAYLOAD, poll(now));
            assertEquals(null, poll(now));
        }
        assertThat(moved() - moved).isLessThanOrEqualTo(Geometry.DEFAULT.batch());
    }

    @Test
    void floodsOfOverdueTimersDoNotDisturbTheOthers() {
        IntStream.range(0, SIZE).forEach(i -> schedule(now + 1 + random.nextLong(SECOND)));
        poll(now);
        long moved = moved();
        for (int flood = 0; flood < 100; flood++) {
            IntStream.range(0, 200).forEach(i -> schedule(random.nextLong(now)));
            assertEquals(200, queue.expire(now, payload -> {}));
        }
        assertThat(moved() - moved).isLessThan(20 * 100 * 200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theEntriesOfCancelledTimersAreSweptAsTheyAreCancelled(boolean inOrder) {
        schedule(3600 * SECOND);
        IntStream.range(0, SIZE).forEach(i -> ids[i] = schedule(inOrder ? 1000L * i : random.nextLong(SECOND)));
        long filled = moved();
        IntStream.range(0, SIZE).forEach(i -> counted(queue.cancel(ids[i])));
        assertThat(moved() - filled).isLessThan(3L * SIZE);
        assertThat(queue.tree.size()).isLessThan(2 * Geometry.DEFAULT.batch());
        assertThat(poll(queue.nextPollTime())).isNull();
        assertThat(queue.nextPollTime()).isEqualTo(3600 * SECOND);
        assertThat(mostInACall).isLessThan(MOST_IN_A_CALL);
    }

    @Test
    void outdatedEntriesAreSweptWhenTheTimersBeforeThemFire() {
        IntStream.range(0, SIZE).forEach(i -> ids[i] = schedule(1000L * i));
        IntStream.range(SIZE / 2, SIZE).forEach(i -> queue.cancel(ids[i]));
        assertThat(queue.tree.size()).isGreaterThan(SIZE - 200);
        IntStream.range(0, SIZE / 2).forEach(i -> assertEquals(PAYLOAD, poll(1000L * i)));
        assertThat(queue.tree.size()).isLessThan(2 * Geometry.DEFAULT.batch());
    }

    @Test
    void aQueueThatHasShrunkLeavesItsTree() {
        IntStream.range(0, 10_000).forEach(i -> schedule(random.nextLong(SECOND)));
        assertThat(queue.tree.isClosed()).isFalse();
        while (queue.size() > 20) {
            poll(SECOND);
        }
        for (int i = 0; i < 1000; i++) {
            poll(Long.MAX_VALUE);
            schedule(SECOND + 1000L * i + random.nextLong(100_000));
        }
        assertThat(queue.tree.isClosed()).isTrue();
    }

    @Test
    void aNewQueueTakesUnderFourKilobytes() {
        assertThat(bytes()).isLessThan(4000);
    }

    @ParameterizedTest(name = "{0} timers, by cancelling: {1}")
    @CsvSource({"1, false", "1, true", "10, false"})
    void aFewTimersThatMoveBackAndForthDoNotDisturbTheOthers(int restless, boolean byCancelling) {
        IntStream.range(0, SIZE).forEach(i -> ids[i] = schedule(SECOND + random.nextLong(SECOND)));
        long filled = moved();
        int moves = 2 * SIZE;
        for (int i = 0; i < moves; i++) {
            int timer = i / 2 % restless;
            long deadline = (3 + i % 2) * SECOND + i;
            if (byCancelling) {
                queue.cancel(ids[timer]);
                ids[timer] = schedule(deadline);
            } else {
                queue.reschedule(ids[timer], deadline);
            }
        }
        assertThat(moved() - filled).isLessThan(moves / 4);
    }

    @Test
    void oneLateComerToAHugeRunCostsNoLongCall() {
        IntStream.range(0, SIZE).forEach(i -> schedule(now + SECOND + 1000L * i));
        schedule(now + SECOND + 1000L * SIZE / 2);
        IntStream.rangeClosed(0, SIZE).forEach(i -> assertEquals(PAYLOAD, poll(Long.MAX_VALUE)));
        assertThat(mostInACall).isLessThan(MOST_IN_A_CALL);
    }

    private void touch(Steady load, int timer) {
        long deadline = switch (load) {
            case KEEPALIVE_ON_A_COARSE_CLOCK -> now / SECOND * SECOND + 30 * SECOND;
            case MOVING_EARLIER -> now + (queue.deadline(ids[timer]).orElse(now + 60 * SECOND) - now) * 9 / 10;
            default -> now + 30 * SECOND;
        };
        if (load == Steady.RPC) {
            queue.cancel(ids[timer]);
        }
        if (load != Steady.HOLD && load != Steady.HEARTBEAT && !counted(queue.reschedule(ids[timer], deadline))) {
            ids[timer] = schedule(deadline);
        }
    }

    private long schedule(long deadline) {
        return counted(queue.schedule(deadline, PAYLOAD));
    }

    private Object poll(long time) {
        return counted(queue.poll(time));
    }

    private <T> T counted(T result) {
        mostInACall = Math.max(mostInACall, moved() - movedBefore);
        longCalls += moved() - movedBefore > LONG_CALL ? 1 : 0;
        movedBefore = moved();
        return result;
    }

    private long moved() {
        return queue.tree.moved;
    }

    private long bytes() {
        return GraphStats.parseInstance(queue).totalSize();
    }
}
