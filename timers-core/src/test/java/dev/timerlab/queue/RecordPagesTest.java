package dev.timerlab.queue;

import static dev.timerlab.queue.RecordPages.PAGE_SIZE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordPagesTest {
    private static final long UNUSED = Long.MIN_VALUE + 0x100;

    @Test
    void theFirstPageDoublesAndKeepsItsRecords() {
        RecordPages pages = new RecordPages();
        pages.grow(UNUSED);
        pages.setRecord(63, 1, 2);
        pages.storePayload(63, "kept");
        pages.grow(UNUSED);
        assertThat(pages.capacity()).isEqualTo(128);
        assertThat(pages.deadline(63)).isOne();
        assertThat(pages.stamp(63)).isEqualTo(2);
        assertThat(pages.storedPayload(63)).isEqualTo("kept");
        assertThat(IntStream.range(64, 128).mapToLong(pages::stamp)).containsOnly(UNUSED);
    }

    @Test
    void aPageComesBackWithTheRememberedBitsOfItsHighestStamp() {
        RecordPages pages = withPages(2);
        pages.setStamp(PAGE_SIZE + 9, Long.MIN_VALUE + 0x5ff);
        pages.removeLastPage(0xf00);
        pages.grow(UNUSED);
        assertThat(pages.stamp(2 * PAGE_SIZE - 1)).isEqualTo(Long.MIN_VALUE + 0x500);
    }

    @Test
    void aPageThatWasGivenUpComesBackWithoutAllocating() {
        RecordPages pages = withPages(2);
        Supplier<RecordPages> shrunk = () -> {
            pages.removeLastPage(-1);
            return pages;
        };
        assertThat(Memory.allocatedBy(shrunk, same -> same.grow(UNUSED))).isZero();
    }

    @Test
    void droppedSparesAreNotUsedAgain() {
        RecordPages pages = withPages(2);
        Supplier<RecordPages> shrunk = () -> {
            pages.removeLastPage(-1);
            pages.dropSpares();
            return pages;
        };
        assertThat(Memory.allocatedBy(shrunk, same -> same.grow(UNUSED))).isGreaterThan(20 * PAGE_SIZE);
    }

    @Test
    void theRecordsOfARemovedPageReadAsEnded() {
        RecordPages pages = withPages(3);
        pages.removeLastPage(-1);
        assertThat(pages.capacity()).isEqualTo(2 * PAGE_SIZE);
        assertThat(pages.stamp(2 * PAGE_SIZE)).isNegative();
    }

    private static RecordPages withPages(int count) {
        RecordPages pages = new RecordPages();
        for (int step = 0; step < 100 && pages.capacity() < count * PAGE_SIZE; step++) {
            pages.grow(UNUSED);
        }
        return pages;
    }
}
