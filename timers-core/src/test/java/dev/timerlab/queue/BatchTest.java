package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class BatchTest {
    private static final long[] ONE_ENTRY = {7, 8};

    @Test
    void entriesAreAppendedAfterThoseThatWereKept() {
        Batch batch = new Batch();
        batch.addAll(new long[] {1, 2, 3, 4, 5, 6}, 2);
        batch.set(0, 9, 10);
        batch.truncate(1);
        batch.addAll(ONE_ENTRY, 1);
        assertThat(Entry.in(batch)).containsExactly(new Entry(9, 10), new Entry(7, 8));
    }

    @Test
    void growingCopiesAFewTimesTheFinalSize() {
        assertThat(Memory.allocatedBy(Batch::new, batch -> append(batch, 1000))).isLessThan(8 * 16 * 1000);
    }

    @Test
    void anEmptiedBatchTakesAsManyEntriesAgainWithoutAllocating() {
        long[] entries = new long[200];
        Supplier<Batch> emptied = () -> {
            Batch batch = new Batch();
            batch.addAll(entries, 100);
            batch.truncate(0);
            return batch;
        };
        assertThat(Memory.allocatedBy(emptied, batch -> append(batch, 100))).isZero();
    }

    private static void append(Batch batch, int count) {
        for (int i = 0; i < count; i++) {
            batch.addAll(ONE_ENTRY, 1);
        }
    }
}
