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
        pages.grow(0, UNUSED);
        pages.setDeadline(63, 1);
        pages.setStamp(63, 2);
        pages.storePayload(63, "kept");
        assertThat(pages.holds(64)).isFalse();
        pages.grow(64, UNUSED);
        assertThat(pages.capacity()).isEqualTo(128);
        assertThat(pages.deadline(63)).isOne();
        assertThat(pages.stamp(63)).isEqualTo(2);
        assertThat(pages.storedPayload(63)).isEqualTo("kept");
        assertThat(IntStream.range(64, 128).mapToLong(pages::stamp)).containsOnly(UNUSED);
    }

    @Test
    void theCapacityEndsAtTheLastPageThatIsHeld() {
        RecordPages pages = withPages(4);
        pages.giveUp(2, -1);
        assertThat(pages.holds(2 * PAGE_SIZE)).isFalse();
        assertThat(pages.stamp(2 * PAGE_SIZE)).isNegative();
        assertThat(pages.capacity()).isEqualTo(4 * PAGE_SIZE);
        pages.giveUp(3, -1);
        assertThat(pages.capacity()).isEqualTo(2 * PAGE_SIZE);
    }

    @Test
    void aPageComesBackWithTheRememberedBitsOfItsHighestStamp() {
        RecordPages pages = withPages(2);
        pages.setStamp(PAGE_SIZE + 9, Long.MIN_VALUE + 0x5ff);
        pages.giveUp(1, 0xf00);
        pages.grow(PAGE_SIZE, UNUSED);
        assertThat(pages.stamp(2 * PAGE_SIZE - 1)).isEqualTo(Long.MIN_VALUE + 0x500);
    }

    @Test
    void aPageThatWasGivenUpComesBackWithoutAllocating() {
        RecordPages pages = withPages(2);
        Supplier<RecordPages> shrunk = () -> {
            pages.giveUp(1, -1);
            return pages;
        };
        assertThat(Memory.allocatedBy(shrunk, same -> same.grow(PAGE_SIZE, UNUSED)))
                .isZero();
    }

    @Test
    void droppedSparesAreNotUsedAgain() {
        RecordPages pages = withPages(2);
        Supplier<RecordPages> shrunk = () -> {
            pages.giveUp(1, -1);
            pages.dropSpares();
            return pages;
        };
        assertThat(Memory.allocatedBy(shrunk, same -> same.grow(PAGE_SIZE, UNUSED)))
                .isGreaterThan(20 * PAGE_SIZE);
    }

    private static RecordPages withPages(int count) {
        RecordPages pages = new RecordPages();
        for (int step = 0; step < 100 && pages.capacity() < count * PAGE_SIZE; step++) {
            pages.grow(pages.capacity(), UNUSED);
        }
        return pages;
    }
}
