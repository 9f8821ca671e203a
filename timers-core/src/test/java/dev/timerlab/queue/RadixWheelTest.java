package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.queue.RadixWheel.Geometry;
import dev.timerlab.queue.TimerTable.Limits;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When the queue moves entries between its front and its tree, and when it sweeps them. */
class RadixWheelTest {
    private static final long FAR = 1L << 40;

    private RadixWheel<Long> queue = new RadixWheel<>();

    @Test
    void aPostponedOrReplacedTimerGetsNoSecondEntry() {
        long id = schedule(10);
        queue.reschedule(id, 10);
        queue.reschedule(id, 20);
        queue.cancel(id);
        id = schedule(20);
        assertThat(queue.front.size()).isOne();
        queue.reschedule(id, 19);
        assertThat(queue.front.size()).isEqualTo(2);
    }

    @Test
    void theFrontTakesManyDeadlinesAtItsEndsButFewInItsMiddle() {
        IntStream.range(0, 1000).forEach(i -> schedule(i % 2 == 0 ? i : -i));
        assertThat(queue.front.size()).isEqualTo(1000);
        schedule(1);
        assertThat(queue.front.size()).isZero();
        queue.clear();
        IntStream.range(0, Geometry.DEFAULT.margin()).forEach(i -> schedule(i % 7));
        assertThat(queue.tree.isClosed()).isTrue();
        schedule(3);
        assertThat(queue.intake.size()).isEqualTo(Geometry.DEFAULT.margin() + 1);
    }

    @Test
    void firingATimerMovesTheNextPollTimeToTheNextInTheFront() {
        schedule(LongStream.of(10, 20));
        assertThat(queue.poll(10)).isEqualTo(10);
        assertThat(queue.nextPollTime()).isEqualTo(20);
    }

    @ParameterizedTest
    @CsvSource({"64, true", "65, false"})
    void onlyAQueueOfAFewTimersLooksPastOutdatedEntriesThatAreNotDue(int size, boolean looksAhead) {
        use(new Geometry(1, 4, 1, 2));
        LongStream.of(schedule(LongStream.range(0, size).map(i -> i * 37 % 67)))
                .forEach(id -> queue.reschedule(id, FAR));
        assertThat(queue.poll(0)).isNull();
        assertThat(queue.nextPollTime()).matches(next -> looksAhead ? next == FAR : next < size);
    }

    @Test
    void cancellingStartsASweepAtFourEntriesPerTimerAndABatch() {
        use(new Geometry(1, 16, 1, 8192));
        long[] ids = schedule(LongStream.range(0, 1024));
        int timers = (queue.tree.size() - 16) / 4;
        IntStream.range(timers, 1024).forEach(i -> queue.cancel(ids[i]));
        assertThat(queue.tree.moved).isZero();
        queue.cancel(ids[0]);
        assertThat(queue.tree.moved).isPositive();
    }

    @Test
    void aQueueThatIsLargeEnoughToPrefetchFiresInOrder() {
        long[] deadlines = new SplittableRandom(1).longs(17_000, 0, FAR).toArray();
        long[] ids = schedule(LongStream.of(deadlines));
        Arrays.stream(ids, 0, 100).forEach(queue::cancel);
        assertThat(Polling.fire(queue, FAR))
                .isEqualTo(LongStream.of(deadlines).skip(100).sorted().boxed().toList());
    }

    @Test
    void schedulingAndReschedulingRenumberAtTheLastSequenceNumberAndKeepTies() {
        long moved = queue.schedule(7, 3L);
        queue.schedule(7, 1L);
        queue.table.nextSequence = Limits.DEFAULT.sequences();
        queue.schedule(7, 2L);
        assertThat(queue.table.nextSequence).isEqualTo(3);
        queue.table.nextSequence = Limits.DEFAULT.sequences();
        queue.reschedule(moved, 7);
        assertThat(queue.table.nextSequence).isEqualTo(4);
        assertThat(Polling.fire(queue, 7)).containsExactly(1L, 2L, 3L);
    }

    @Test
    void thePollForAFullHeapFiresInOrderFromTheRecordsAlone() {
        long postponed = queue.schedule(5, 3L);
        queue.schedule(20, 2L);
        queue.schedule(10, 1L);
        queue.schedule(Long.MAX_VALUE, 4L);
        queue.cancel(queue.schedule(0, -1L));
        queue.reschedule(postponed, 20);
        queue.entriesDropped = true;

        assertThat(pollRecords(9)).isNull();
        assertThat(queue.nextPollTime()).isEqualTo(10);
        assertThat(IntStream.range(0, queue.table.capacity())).noneMatch(queue.table::isMarked);
        assertThat(pollRecords(10)).isEqualTo(1);
        assertThat(Stream.generate(() -> pollRecords(Long.MAX_VALUE)).limit(4)).containsExactly(2L, 3L, 4L, null);
    }

    @Test
    void theTimersOfATickFireAtItsEndAndKeepTheirExactDeadlines() {
        queue = new RadixWheel<>(0, 100);
        long id = schedule(70);
        assertThat(queue.resolution()).isEqualTo(64);
        assertThat(queue.nextPollTime()).isEqualTo(127);
        queue.reschedule(id, 65);
        assertThat(queue.front.size()).as("a move within a tick adds no entry").isOne();
        assertThat(queue.deadline(id)).hasValue(65);
        assertThat(queue.poll(126)).isNull();
        assertThat(queue.poll(127)).isEqualTo(70);
    }

    private Long pollRecords(long now) {
        int index = queue.findDueRecord(now);
        if (index == TimerTable.NONE) {
            return null;
        }
        Long payload = queue.table.payload(index);
        queue.table.release(index, false);
        return payload;
    }

    private void use(Geometry geometry) {
        queue = new RadixWheel<>(new TimerTable<>(0), geometry, 1);
    }

    /** A timer's payload is its first deadline. */
    private long schedule(long deadline) {
        return queue.schedule(deadline, deadline);
    }

    private long[] schedule(LongStream deadlines) {
        return deadlines.map(this::schedule).toArray();
    }
}
