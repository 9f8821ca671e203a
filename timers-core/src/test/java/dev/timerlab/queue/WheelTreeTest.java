package dev.timerlab.queue;

import static dev.timerlab.queue.Buckets.CHUNK;
import static dev.timerlab.queue.Wheel.SEQUENCE_LEVELS;
import static dev.timerlab.queue.Wheel.TOP_LEVEL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A digit is six bits of a deadline, counted from the lowest. The root has digit 10. */
class WheelTreeTest {
    private static final int ROOT = TOP_LEVEL - SEQUENCE_LEVELS;
    private static final int NEVER_CROWDED = 10_000;

    private WheelTree tree = open(NEVER_CROWDED);
    private int sequence;

    @Test
    void aTreeIsClosedWhenItIsNewAndOnceItHasBeenEmptied() {
        assertThat(new WheelTree(8).isClosed()).isTrue();
        assertThat(new WheelTree(8).covers(Long.MAX_VALUE, Keys.tag(5, 5))).isFalse();
        assertThat(tree.covers(Long.MIN_VALUE, 0)).isTrue();
        add(LongStream.of(5));
        assertThat(tree.isClosed()).isFalse();
        assertThat(takeFirst(1, 1)).containsExactly(5L);
        assertThat(tree.isClosed()).isTrue();
    }

    @Test
    void newEntriesAreFiled64AtATime() {
        IntStream.range(0, 63).forEach(i -> tree.add(i, Keys.tag(i, i)));
        assertThat(tree.size()).isZero();
        tree.add(63, Keys.tag(63, 63));
        assertThat(tree.size()).isEqualTo(64);
    }

    @Test
    void aCrowdedBucketGoesStraightToTheWheelInWhichItsKeysDiffer() {
        tree = open(CHUNK);
        add(LongStream.range(1, CHUNK));
        assertThat(bucketSize(ROOT, 0)).isEqualTo(CHUNK - 1);
        add(LongStream.of(0));
        assertThat(LongStream.range(0, CHUNK)).allMatch(deadline -> bucketSize(0, deadline) == 1);
        assertThat(tree.moved).isEqualTo(CHUNK);
    }

    @Test
    void aBucketThatASpreadCrowdsIsPushedOn() {
        tree = open(4);
        add(LongStream.range(0, 4));
        assertThat(LongStream.range(0, 4)).allMatch(deadline -> bucketSize(0, deadline) == 1);
        assertThat(tree.moved).isEqualTo(4 * ROOT);
    }

    @ParameterizedTest
    @CsvSource({"1, 5, 2", "2, 5, 2", "3, 5, 4", "5, 5, 4", "6, 6, 6"})
    void wholeBucketsAreTakenUntilThereAreEnoughOrTheNextDoesNotFit(int enough, int most, int taken) {
        add(LongStream.range(0, 20).map(i -> i / 2));
        assertThat(takeFirst(enough, most)).hasSize(taken).allMatch(deadline -> deadline < taken / 2);
        assertThat(tree.startDeadline()).isEqualTo(taken / 2);
        assertThat(tree.size()).isEqualTo(20 - taken);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 40, 63})
    void entriesComeOutInOrderWhateverTheirSpread(int bits) {
        tree = open(40);
        long[] deadlines = new SplittableRandom(bits)
                .longs(300)
                .map(random -> random >> (63 - bits))
                .toArray();
        add(LongStream.of(deadlines));
        for (Entry expected :
                Entry.numbered(LongStream.of(deadlines)).stream().sorted().toList()) {
            assertThat(tree.covers(expected.deadline(), expected.tag())).isTrue();
            Batch batch = new Batch();
            tree.takeFirst(batch, 1, 1);
            assertThat(Entry.in(batch)).containsExactly(expected);
            assertThat(tree.covers(expected.deadline(), expected.tag())).isFalse();
        }
        assertThat(tree.isClosed()).isTrue();
    }

    @ParameterizedTest(name = "of {2} entries {0} levels up, {3} stay")
    @CsvSource({"0, 2, 200, 200", "1, 1, 20, 20", "1, 1, 21, 0", "1, 5, 200, 72", "2, 1, 200, 72", "3, 1, 200, 200"})
    void aPieceOfALargeBucketIsPushedDownWhenItsTurnIsNear(int digit, long slot, int count, int left) {
        add(LongStream.of(0, 1));
        assertThat(takeFirst(1, 1)).containsExactly(0L);
        long next = slot << (Wheel.BITS * digit);
        add(LongStream.generate(() -> next).limit(count));
        assertThat(takeFirst(1, 10)).containsExactly(1L);
        assertThat(bucketSize(digit, next)).isEqualTo(left);
        assertThat(bucketSize(digit - 1, next)).isEqualTo(count - left);
    }

    @Test
    void aSweepTakesAllOfANearlyEmptyBucket() {
        add(LongStream.range(0, CHUNK - 1));
        assertThat(sweep(tag -> true)).hasSize(CHUNK - 1);
        assertThat(tree.size()).isZero();
    }

    @Test
    void aSweepTakesOnlyTheOutdatedEntriesOfALargerBucket() {
        add(LongStream.range(0, CHUNK));
        assertThat(sweep(tag -> Keys.sequence(tag) % 10 != 0)).containsExactly(0L, 10L, 20L, 30L);
        assertThat(tree.size()).isEqualTo(CHUNK - 4);
        assertThat(bucketSize(ROOT, 0)).isEqualTo(CHUNK - 4);
    }

    @Test
    void aSweepSeesEachEntryOnceALapIn128AtATime() {
        add(LongStream.range(-256, 40));
        List<Long> seenInEachStep = new ArrayList<>();
        for (int step = 0; step < 6; step++) {
            long before = tree.moved;
            assertThat(sweep(tag -> true)).isEmpty();
            seenInEachStep.add(tree.moved - before);
        }
        assertThat(seenInEachStep).containsExactly(128L, 128L, 40L, 128L, 128L, 40L);
    }

    @Test
    void aSweepFinishesAChildBeforeTheBucketOfItsSlot() {
        tree = open(3);
        add(LongStream.of(0, 1, 2, 3));
        assertThat(sweep(tag -> false)).containsExactly(0L);
        assertThat(sweep(tag -> false)).containsExactly(1L);
        assertThat(sweep(tag -> false)).containsExactly(2L, 3L);
    }

    @Test
    void aSweepMovesOnWhenItsBucketHasBeenTaken() {
        add(LongStream.range(-300, 1));
        assertThat(sweep(tag -> true)).isEmpty();
        assertThat(takeFirst(1, 300)).hasSize(300);
        assertThat(sweep(tag -> true)).isEmpty();
        assertThat(sweep(tag -> true)).containsExactly(0L);
    }

    @Test
    void aSweepRemovesEmptyWheelsUnlessTheyAreOnThePath() {
        add(LongStream.of(0, 1));
        assertThat(takeFirst(1, 1)).containsExactly(0L);
        assertThat(sweep(tag -> false)).containsExactly(1L);
        assertThat(Memory.held(tree.path[TOP_LEVEL], Wheel.class)).hasSize(ROOT + 1);
        tree.coverEverything();
        assertThat(sweep(tag -> false)).isEmpty();
        assertThat(Memory.held(tree.path[TOP_LEVEL], Wheel.class)).hasSize(1);
    }

    @Test
    void anEmptiedTreeKeeps256SpareWheels() {
        tree = open(2);
        growWheelsAndSweepThemAway(new Batch());
        assertThat(Memory.held(tree, Wheel.class)).hasSize(1 + 256);
    }

    @Test
    void wheelsThatWereGivenUpComeBackWithoutAllocating() {
        tree = open(2);
        Batch batch = new Batch();
        assertThat(Memory.allocatedBy(() -> batch, this::growWheelsAndSweepThemAway))
                .isZero();
    }

    /** Each pair of neighbouring deadlines needs a chain of wheels, which makes over 400 in all. */
    private void growWheelsAndSweepThemAway(Batch batch) {
        for (int i = 0; i < 100; i++) {
            tree.add((long) (i / 2) << 54 | (i % 2), Keys.tag(i, i));
        }
        tree.fileIntake();
        batch.truncate(0);
        for (int step = 0; step < 200; step++) {
            tree.sweep(tag -> false, batch);
        }
    }

    private static WheelTree open(int crowded) {
        WheelTree tree = new WheelTree(crowded);
        tree.coverEverything();
        return tree;
    }

    private void add(LongStream deadlines) {
        deadlines.forEach(deadline -> {
            tree.add(deadline, Keys.tag(sequence, sequence));
            sequence++;
        });
        tree.fileIntake();
    }

    private List<Long> takeFirst(int enough, int most) {
        Batch batch = new Batch();
        tree.takeFirst(batch, enough, most);
        return Entry.in(batch).stream().map(Entry::deadline).toList();
    }

    private List<Long> sweep(LongPredicate isCurrent) {
        Batch batch = new Batch();
        tree.sweep(isCurrent, batch);
        return Entry.in(batch).stream().map(Entry::deadline).toList();
    }

    /** Returns the size of a deadline's bucket in the wheel for some digit, or 0 if there is no such wheel. */
    private int bucketSize(int digit, long deadline) {
        Wheel wheel = tree.path[TOP_LEVEL];
        for (int level = TOP_LEVEL; wheel != null && level > SEQUENCE_LEVELS + digit; level--) {
            wheel = wheel.children[Wheel.slotOf(level, deadline, 0)];
        }
        return wheel == null ? 0 : wheel.size(Wheel.slotOf(SEQUENCE_LEVELS + digit, deadline, 0));
    }
}
