package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SweepTest {
    private final WheelTree tree = new WheelTree(150, 1);
    private final Sweep sweep = new Sweep(tree, this::keepCurrent);
    private final List<Long> seen = new ArrayList<>();
    private LongPredicate isCurrent = deadline -> true;

    SweepTest() {
        tree.cover(Long.MIN_VALUE, 0);
    }

    @Test
    void aRoundSeesEachEntryOnceAndAPieceAtATime() {
        add(LongStream.range(-256, 256));
        while (seen.size() < 512) {
            int before = seen.size();
            sweep.advance(1);
            assertThat(seen.size() - before).isLessThanOrEqualTo(128);
        }
        assertThat(seen).hasSize(512).doesNotHaveDuplicates();
        assertThat(tree.size()).isEqualTo(512);
    }

    @Test
    void onlyTheCurrentEntriesStay() {
        add(LongStream.range(0, 1000).map(i -> i * 7919 % 1000));
        isCurrent = deadline -> deadline % 10 == 0;
        sweep.advance(5000);
        Batch left = new Batch();
        while (!tree.isClosed()) {
            Batch batch = new Batch();
            tree.takeFirst(batch, 1, 1);
            left.addAll(batch.keys(), batch.size());
        }
        assertThat(Entry.in(left).stream().map(Entry::deadline))
                .isEqualTo(LongStream.range(0, 100).mapToObj(i -> 10 * i).toList());
    }

    @Test
    void theRoundGoesOnWhenItsBucketHasBeenTaken() {
        add(LongStream.range(-150, 1));
        while (seen.isEmpty()) {
            sweep.advance(1);
        }
        tree.takeFirst(new Batch(), 150, 150);
        sweep.advance(100);
        assertThat(seen).contains(0L);
    }

    @Test
    void emptiedWheelsLeaveTheTreeAnd256AreKeptAsSpares() {
        // Each cluster needs a chain of wheels.
        add(LongStream.range(0, 60 * 600).map(i -> (i / 600) << 54 | (i * 7 % 50)));
        assertThat(tree.wheels.size()).isGreaterThan(400);
        isCurrent = deadline -> false;
        sweep.advance(200_000);
        assertThat(tree.size()).isZero();
        assertThat(tree.wheels.size()).as("the path").isEqualTo(Wheel.TOP_LEVEL + 1);
        assertThat(Memory.held(tree, Wheel.class)).hasSize(tree.wheels.size() + 256);
    }

    private void add(LongStream deadlines) {
        Entry.numbered(deadlines).forEach(entry -> tree.add(entry.deadline(), entry.tag()));
    }

    private void keepCurrent(Batch piece) {
        List<Entry> entries = Entry.in(piece);
        piece.truncate(0);
        for (Entry entry : entries) {
            seen.add(entry.deadline());
            if (isCurrent.test(entry.deadline())) {
                piece.add(entry.deadline(), entry.tag());
            }
        }
    }
}
