package dev.timerlab.queue;

import static dev.timerlab.queue.Polling.fire;
import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.TimerQueue;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Faults that other timer libraries have shipped, each named for its kind. Times are in ticks unless they are raw.
 * Retention is in {@link MemoryTest}.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.timerlab.queue.QueueVariant#all")
class KnownFaultsTest {
    private final TimerQueue<Integer> queue;
    /** Checks the contract on each of its operations. A test uses either this or the bare queue. */
    private final ContractOracle model;

    KnownFaultsTest(QueueVariant variant) {
        queue = variant.create();
        model = new ContractOracle(queue);
    }

    /** netty/netty#7760 */
    @Test
    void overflowTheLongestDelayHasNotFiredADayLater() {
        long start = 123_456_789;
        for (TimeUnit unit : TimeUnit.values()) {
            queue.schedule(Polling.plus(start, unit.toNanos(Long.MAX_VALUE)), 0);
        }
        assertThat(fire(queue, start + TimeUnit.DAYS.toNanos(1))).isEmpty();
        assertThat(queue.size()).isEqualTo(TimeUnit.values().length);
    }

    /** jhalterman/expiringmap#95 */
    @Test
    void overflowTheLatestDeadlineHidesNoOther() {
        schedule(10);
        queue.schedule(Long.MAX_VALUE, -1);
        schedule(30);
        assertThat(fire(queue, due(30))).containsExactlyInAnyOrder(10, 30);
    }

    /** tokio-rs/tokio#5536 */
    @Test
    void overflowADeadlineJustPastAPowerOfTwoFires() {
        for (long base : new long[] {Long.MIN_VALUE, 0, Long.MAX_VALUE - at(3)}) {
            for (int bit = 0; bit < Long.SIZE; bit++) {
                stepOver(base + (1L << bit) - 1);
                stepOver(base - (1L << bit) - 1);
            }
        }
        assertThat(queue.size()).isZero();
    }

    /** netty/netty#1953 */
    @Test
    void wrongLapAPastDeadlineFiresAtOnce() {
        schedule(1000);
        assertThat(fire(queue, due(1000))).containsExactly(1000);
        schedule(954);
        assertThat(queue.nextPollTime()).isLessThanOrEqualTo(due(954));
        assertThat(fire(queue, due(1000))).containsExactly(954);
    }

    /** akka/akka-core#1016 */
    @Test
    void wrongLapDeadlinesAroundWholeLapsAreOnTime() {
        assertEachOnTime(1, 63, 64, 65, 79, 80, 81, 160, 800);
    }

    /** aeron-io/agrona#73 */
    @Test
    void lostTimerPollsEarlierInItsTickKeepIt() {
        queue.schedule(12, 12);
        assertThat(queue.poll(10)).isNull();
        assertThat(queue.poll(11)).isNull();
        assertThat(queue.poll(Polling.demanded(queue, 12))).isEqualTo(12);
    }

    /** camunda/camunda#767. A queue that visited each tick would never finish. */
    @Test
    void bigJumpFiresEverythingAndSkipsEmptyTicks() {
        List.of(5, 500, 50_000).forEach(this::schedule);
        assertThat(fire(queue, at(60_000))).containsExactlyInAnyOrder(5, 500, 50_000);
        assertThat(queue.poll(at(1L << 40))).isNull();
        queue.schedule(at(1L << 41), 0);
        assertThat(queue.poll(due(1L << 41))).isZero();
    }

    /** Yiling-J/theine-go#65 */
    @Test
    void lateCascadeDeadlinesAroundLevelBoundariesAreOnTime() {
        assertEachOnTime(queue.resolution(), 63, 64, 65, 4095, 4096, 4097);
    }

    /** ben-manes/caffeine#478 */
    @Test
    void movedDeadlineIsFollowedAndFiresOnce() {
        long id = queue.schedule(TimeUnit.DAYS.toNanos(3650), 0);
        assertThat(queue.poll(0)).isNull();
        queue.reschedule(id, at(100));
        assertThat(queue.nextPollTime()).isLessThanOrEqualTo(due(100));
        assertThat(fire(queue, due(100))).containsExactly(0);
        assertThat(fire(queue, Long.MAX_VALUE)).isEmpty();
    }

    /** golang/go#51654 */
    @Test
    void staleHintAnEmptiedQueueAsksForNoWakeUp() {
        long id = schedule(1000);
        queue.reschedule(id, at(10));
        queue.cancel(id);
        assertThat(queue.size()).isZero();
        assertThat(queue.nextPollTime()).isEqualTo(Long.MAX_VALUE);
    }

    /** joyent/libuv#1284 */
    @Test
    void heapRemovalLetsTheReplacementRise() {
        List<Long> ids =
                List.of(10, 50, 20, 60, 70, 30, 25).stream().map(this::schedule).toList();
        queue.cancel(ids.get(3));
        List.of(80, 90).forEach(this::schedule);
        assertThat(fire(queue, due(25))).containsExactlyInAnyOrder(10, 20, 25);
    }

    /** chenshuo/muduo#668 */
    @Test
    void sameBatchOfTwoTimersThatCancelEachOtherOneRuns() {
        long[] ids = {queue.schedule(at(10), 0), queue.schedule(at(10), 1)};
        assertThat(queue.expire(due(10), own -> queue.cancel(ids[1 - own]))).isOne();
    }

    /** netty/netty#14959 */
    @Test
    void wrongCountCancellingTheRestOfABatchLeavesNone() {
        long[] ids = LongStream.generate(() -> schedule(200)).limit(11).toArray();
        assertThat(queue.expire(due(200), own -> LongStream.of(ids).forEach(queue::cancel)))
                .isOne();
        assertThat(queue.size()).isZero();
    }

    /** contrem/arduino-timer#76 */
    @Test
    void reusedIdCancellingTwiceSparesTheNextTimer() {
        long first = schedule(10);
        assertThat(queue.cancel(first)).isTrue();
        schedule(20);
        assertThat(queue.cancel(first)).isFalse();
        assertThat(fire(queue, due(20))).containsExactly(20);
    }

    private void stepOver(long now) {
        model.schedule(now);
        model.expire(now);
        long deadline = Polling.plus(now, 2);
        model.schedule(deadline);
        model.expire(Polling.plus(now, 1));
        model.expire(Polling.demanded(queue, deadline));
    }

    /** Steps the clock by a unit past deadlines given in that unit, in ascending order. */
    private void assertEachOnTime(long unit, long... deadlines) {
        LongStream.of(deadlines).forEach(deadline -> model.schedule(deadline * unit));
        long last = deadlines[deadlines.length - 1] * unit;
        for (long now = 0; now <= last; now += unit) {
            model.expire(now);
        }
        model.expire(Polling.demanded(queue, last));
        assertThat(queue.size()).isZero();
    }

    private long schedule(int ticks) {
        return queue.schedule(at(ticks), ticks);
    }

    private long at(long ticks) {
        return ticks * queue.resolution();
    }

    private long due(long ticks) {
        return Polling.demanded(queue, at(ticks));
    }
}
