package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.timerlab.queue.RadixWheel.Geometry;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openjdk.jol.info.GraphStats;

/** No call does much, whatever the size. Work is counted in entries moved and in bytes, never in time. */
class RadixWheelWorkTest {
    private static final int SIZE = 200_000;
    private static final long SECOND = 1_000_000_000L;

    /** A few splits of a crowded bucket. At some tens of nanoseconds an entry, this is well under a millisecond. */
    private static final int MOST_IN_A_CALL = 4 * Geometry.DEFAULT.crowded();

    private static final Object PAYLOAD = new Object();

    private final RadixWheel<Object> queue = new RadixWheel<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private final long[] ids = new long[SIZE];

    /** Just before a carry into a high digit, where a classic wheel cascades nearly everything at once. */
    private long now = (1L << 42) - 20 * SECOND;

    private long movedBefore;
    private long mostInACall;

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
        assertThat(queue.tree.moved).isLessThan(3L * operations);
        assertThat(RadixInvariants.check(queue).largestBucket()).isLessThan(2 * Geometry.DEFAULT.crowded());
        assertThat(bytes()).isLessThan(48L * SIZE);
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
        assertThat(mostInACall).isLessThan(MOST_IN_A_CALL);
        assertThat(queue.tree.moved).isLessThan(4L * SIZE);
        assertThat(RadixInvariants.check(queue).wheels()).isZero();
    }

    @Test
    void nearTimersCostAFarClusterOneBatchAtMost() {
        IntStream.range(0, SIZE).forEach(i -> schedule(now + 1000 * SECOND + random.nextLong(SECOND)));
        schedule(now + 1);
        poll(now + 1);
        poll(now + 1);
        long moved = queue.tree.moved;
        long restless = schedule(now + SECOND);
        for (int i = 0; i < 10_000; i++) {
            schedule(now + 1000);
            queue.reschedule(restless, now + (i % 2 == 0 ? SECOND : 1000 * SECOND + SECOND / 2));
            now += 1000;
            assertEquals(PAYLOAD, poll(now));
            assertEquals(null, poll(now));
        }
        assertThat(queue.tree.moved - moved).isLessThanOrEqualTo(Geometry.DEFAULT.batch());
    }

    @Test
    void cancelledEntriesAreClearedALittleAtEachPoll() {
        IntStream.range(0, SIZE).forEach(i -> ids[i] = schedule(1000L * i));
        IntStream.range(0, SIZE - 1000).forEach(i -> queue.cancel(ids[i]));
        int polls = 1;
        while (poll(queue.nextPollTime()) == null) {
            polls++;
        }
        assertThat(mostInACall).isLessThan(MOST_IN_A_CALL);
        assertThat(polls).isLessThan(SIZE / Geometry.DEFAULT.batch());
    }

    @Test
    void aLoneTimerIsReachedInAFewPollsThoughEveryOtherRecordHasLeftAnEntry() {
        int count = TimerTable.SMALL;
        IntStream.range(0, count).forEach(i -> ids[i] = schedule(1000L * i));
        IntStream.range(0, count - 1).forEach(i -> queue.cancel(ids[i]));
        int polls = 1;
        while (poll(queue.nextPollTime()) == null) {
            polls++;
        }
        assertThat(polls).isBetween(8, 10);
    }

    @Test
    void aQueueThatHasShrunkLeavesItsTree() {
        IntStream.range(0, 10_000).forEach(i -> schedule(random.nextLong(SECOND)));
        assertThat(queue.tree.isEmpty()).isFalse();
        while (queue.size() > 100) {
            poll(SECOND);
        }
        for (int i = 0; i < 1000; i++) {
            poll(Long.MAX_VALUE);
            schedule(SECOND + 1000L * i + random.nextLong(100_000));
        }
        assertThat(queue.tree.isEmpty()).isTrue();
    }

    @Test
    void deadlinesThatKeepComingInOrderBypassTheHeapAndOthersTheLane() {
        IntStream.range(0, 1000).forEach(this::schedule);
        assertThat(queue.heap.size()).isEqualTo(7);
        assertThat(queue.lane.size()).isEqualTo(993);
        queue.clear();
        IntStream.range(0, 1000).forEach(i -> schedule(i % 7));
        assertThat(queue.lane.size()).isZero();
    }

    @Test
    void aSortedBatchGoesToTheLaneAlone() {
        IntStream.range(0, 10_000).forEach(i -> schedule(random.nextLong(SECOND)));
        while (poll(SECOND) != null) {
            assertEquals(0, queue.heap.size());
        }
    }

    @Test
    void aNewQueueTakesUnderFourKilobytes() {
        assertThat(bytes()).isLessThan(4000);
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
        mostInACall = Math.max(mostInACall, queue.tree.moved - movedBefore);
        movedBefore = queue.tree.moved;
        return result;
    }

    private long bytes() {
        return GraphStats.parseInstance(queue).totalSize();
    }
}
