package dev.timerlab.queue;

import static dev.timerlab.queue.Buckets.CHUNK;
import static dev.timerlab.queue.Wheel.SEQUENCE_LEVELS;
import static dev.timerlab.queue.Wheel.TOP_LEVEL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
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

    private WheelTree tree = open(NEVER_CROWDED, 1);
    private int sequence;

    @Test
    void aTreeIsClosedWhenItIsNewAndOnceItHasBeenEmptied() {
        assertThat(new WheelTree(8, 1).isClosed()).isTrue();
        assertThat(new WheelTree(8, 1).covers(Long.MAX_VALUE, Keys.tag(5, 5))).isFalse();
        assertThat(tree.covers(Long.MIN_VALUE, 0)).isTrue();
        add(LongStream.of(5));
        assertThat(tree.isClosed()).isFalse();
        assertThat(takeFirst(1, 1)).containsExactly(5L);
        assertThat(tree.isClosed()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"1, 5, 2", "2, 5, 2", "3, 5, 4", "5, 5, 4", "6, 6, 6"})
    void wholeBucketsAreTakenUntilThereAreEnoughOrTheNextDoesNotFit(int enough, int most, int taken) {
        add(LongStream.range(0, 20).map(i -> 9 - i / 2));
        assertThat(takeFirst(enough, most)).hasSize(taken).allMatch(deadline -> deadline < taken / 2);
        assertThat(tree.startDeadline()).isEqualTo(taken / 2);
        assertThat(tree.size()).isEqualTo(20 - taken);
    }

    @Test
    void aCrowdedBucketGoesStraightToTheWheelInWhichItsKeysDiffer() {
        tree = open(2 * CHUNK, 1);
        add(LongStream.range(1, 2 * CHUNK).map(i -> (i ^ 1) % 64));
        assertThat(bucketSize(ROOT, 0)).isEqualTo(2 * CHUNK - 1);
        add(LongStream.of(1));
        assertThat(bucketSize(0, 1)).isEqualTo(2);
        assertThat(tree.moved).isEqualTo(2 * CHUNK);
    }

    @Test
    void aBucketInOrderIsCrowdedAtTwiceTheSizeOrOnceItLosesItsOrder() {
        tree = open(2 * CHUNK, 1);
        add(LongStream.range(1, 4 * CHUNK));
        assertThat(tree.moved).isZero();
        add(LongStream.of(4 * CHUNK));
        assertThat(tree.moved).isEqualTo(4 * CHUNK);

        tree = open(2 * CHUNK, 1);
        add(LongStream.rangeClosed(1, 3 * CHUNK));
        add(LongStream.of(0));
        assertThat(bucketSize(ROOT, 0)).isZero();
    }

    @Test
    void aBucketInOrderIsTakenInPiecesWithNoCascade() {
        add(LongStream.range(0, 300));
        assertThat(takeFirst(1, 10)).hasSize(128);
        assertThat(tree.startDeadline()).isEqualTo(128);
        add(LongStream.of(300));
        assertThat(takeFirst(1, 10)).hasSize(128).startsWith(128L);
        assertThat(tree.moved).isEqualTo(256);

        add(LongStream.of(256));
        assertThat(takeFirst(1, 10)).as("the bucket has lost its order").containsExactly(256L, 256L);
    }

    @Test
    void theEntriesOfOneTickStayInOneBucketWhateverTheirOrderOrNumber() {
        tree = open(2 * CHUNK, 64);
        IntStream.range(0, 2000).forEach(i -> tree.add(63, Keys.tag(i * 7919L % 2000, i)));
        assertThat(bucketSize(1, 63) + bucketSize(ROOT, 63)).isEqualTo(2000);
        assertThat(takeFirst(1, 10)).hasSize(128);
        assertThat(tree.moved).isLessThanOrEqualTo(2000 + 128);
        assertThat(tree.covers(63, Keys.tag(0, 0))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 40, 63})
    void entriesComeOutInOrderWhateverTheirSpread(int bits) {
        tree = open(40, 1);
        List<Entry> entries =
                Entry.numbered(new SplittableRandom(bits).longs(300).map(random -> random >> (63 - bits)));
        for (int from = 0; from < entries.size(); from += 50) {
            tree.addAll(Entry.batchOf(entries.subList(from, from + 50)));
        }
        List<Entry> taken = new ArrayList<>();
        while (!tree.isClosed()) {
            Batch batch = new Batch();
            tree.takeFirst(batch, 1, 1);
            assertThat(Entry.in(batch)).noneMatch(entry -> tree.covers(entry.deadline(), entry.tag()));
            taken.addAll(Entry.in(batch));
        }
        assertThat(taken).isEqualTo(entries.stream().sorted().toList());
    }

    @Test
    void movingTheStartBackRemovesTheEmptyWheelsOfTheOldPath() {
        tree = new WheelTree(8, 1);
        tree.cover(64, 0);
        assertThat(tree.wheels.size()).isEqualTo(TOP_LEVEL + 1);
        tree.cover(63, 0);
        assertThat(tree.level).isEqualTo(SEQUENCE_LEVELS + 1);
        assertThat(tree.wheels.size()).isEqualTo(ROOT);
    }

    private static WheelTree open(int crowded, long tick) {
        WheelTree tree = new WheelTree(crowded, tick);
        tree.cover(Long.MIN_VALUE, 0);
        return tree;
    }

    private void add(LongStream deadlines) {
        deadlines.forEach(deadline -> {
            tree.add(deadline, Keys.tag(sequence, sequence));
            sequence++;
        });
    }

    private List<Long> takeFirst(int enough, int most) {
        Batch batch = new Batch();
        tree.takeFirst(batch, enough, most);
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
