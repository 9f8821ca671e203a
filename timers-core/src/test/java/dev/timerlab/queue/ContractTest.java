package dev.timerlab.queue;

import static dev.timerlab.queue.Polling.fire;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.TimerQueue;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The rules of {@link TimerQueue}, for every queue and clock origin. Times are in ticks, from 0 to {@link #END}. */
@ParameterizedClass(name = "{0} from {1}")
@MethodSource("queuesAndOrigins")
class ContractTest {
    private static final int END = 1000;

    private final TimerQueue<String> queue;
    private final long origin;

    ContractTest(QueueVariant variant, long origin) {
        this.queue = variant.create();
        this.origin = Math.min(origin, Long.MAX_VALUE - END * queue.resolution());
    }

    static Stream<Arguments> queuesAndOrigins() {
        return QueueVariant.all().stream()
                .flatMap(variant -> LongStream.of(Long.MIN_VALUE, -15, 0, (1L << 62) - 15, Long.MAX_VALUE)
                        .mapToObj(origin -> Arguments.of(variant, origin)));
    }

    @Test
    void aNewQueueIsEmpty() {
        assertEmpty();
    }

    @Test
    void aTimerFiresOnceNeitherEarlyNorLate() {
        long id = queue.schedule(at(20), "a");
        assertThat(queue.size()).isOne();
        assertThat(queue.deadline(id)).hasValue(at(20));
        assertThat(queue.poll(at(20) - 1)).isNull();
        assertThat(queue.nextPollTime()).isBetween(at(20), due(20));
        assertThat(queue.poll(due(20))).isEqualTo("a");
        assertDead(id);
        assertEmpty();
    }

    @Test
    void deadlinesAtBothEndsOfTimeWork() {
        queue.schedule(Long.MAX_VALUE, "last");
        assertThat(queue.poll(at(0))).isNull();
        queue.schedule(Long.MIN_VALUE, "first");
        assertThat(fire(queue, Polling.demanded(queue, Long.MIN_VALUE))).containsExactly("first");
        assertThat(fire(queue, Long.MAX_VALUE - 1)).isEmpty();
        assertThat(fire(queue, Long.MAX_VALUE)).containsExactly("last");
    }

    @Test
    void timersFireByDeadlineThenByLastChange() {
        long moved = queue.schedule(at(20), "moved");
        queue.schedule(at(END), "last");
        queue.schedule(at(20), "older");
        queue.schedule(at(20), "newer");
        queue.schedule(at(0), "first");
        queue.reschedule(moved, at(20));
        assertOrder(fire(queue, due(END)), List.of("first", "older", "newer", "moved", "last"));
    }

    @Test
    void aBurstOfEqualDeadlinesKeepsItsOrder() {
        List<String> names = IntStream.range(0, 300).mapToObj(Integer::toString).toList();
        names.forEach(name -> queue.schedule(at(20), name));
        assertOrder(fire(queue, due(20)), names);
    }

    @Test
    void aTimerMovesBothWaysAndKeepsItsId() {
        long id = queue.schedule(at(20), "a");
        assertThat(queue.reschedule(id, at(900))).isTrue();
        assertThat(queue.poll(at(100))).isNull();
        assertThat(queue.deadline(id)).hasValue(at(900));
        assertThat(queue.reschedule(id, at(200))).isTrue();
        assertThat(queue.nextPollTime()).isLessThanOrEqualTo(due(200));
        assertThat(queue.poll(at(200) - 1)).isNull();
        assertThat(queue.poll(due(200))).isEqualTo("a");
        assertEmpty();
    }

    @Test
    void endedIdsStayDeadWhileTheirStorageIsReused() {
        long cleared = queue.schedule(at(10), "cleared");
        queue.clear();
        long cancelled = queue.schedule(at(10), "cancelled");
        assertThat(queue.cancel(cancelled)).isTrue();
        long fired = queue.schedule(at(10), "fired");
        assertThat(fire(queue, due(10))).containsExactly("fired");
        for (int i = 0; i < 5; i++) {
            queue.schedule(at(20), "new");
            LongStream.of(cleared, cancelled, fired).forEach(this::assertDead);
        }
        assertThat(fire(queue, due(20))).hasSize(5);
    }

    @Test
    void numbersThatWereNeverIssuedAreNotIds() {
        long id = queue.schedule(at(10), "a");
        LongStream.of(0, 1, -1, id + 1, ~id, Long.MIN_VALUE, Long.MAX_VALUE).forEach(this::assertDead);
        assertThat(fire(queue, due(10))).containsExactly("a");
    }

    @Test
    void expireStopsAtItsLimit() {
        scheduleAll(10, "a", "b", "c");
        List<String> fired = new ArrayList<>();
        assertThat(queue.expire(due(10), 0, fired::add)).isZero();
        assertThat(queue.expire(due(10), 2, fired::add)).isEqualTo(2);
        assertThat(queue.nextPollTime()).isLessThanOrEqualTo(due(10));
        assertThat(queue.expire(due(10), 2, fired::add)).isOne();
        assertOrder(fired, List.of("a", "b", "c"));
    }

    @Test
    void aCallbackCanMakeTimersDueAndPutOffOthers() {
        long far = queue.schedule(at(END), "pulled in");
        queue.schedule(at(10), "trigger");
        List<String> fired = new ArrayList<>();
        queue.expire(due(30), name -> {
            fired.add(name);
            if (name.equals("trigger")) {
                queue.reschedule(far, at(20));
                queue.schedule(at(5), "new");
                queue.reschedule(queue.schedule(at(5), "put off"), at(40));
            }
        });
        assertOrder(fired, List.of("trigger", "new", "pulled in"));
        assertThat(fire(queue, due(40))).containsExactly("put off");
    }

    @Test
    void aCallbackCanClearTheQueue() {
        scheduleAll(10, "a", "b", "c");
        assertThat(queue.expire(due(10), name -> queue.clear())).isOne();
        assertEmpty();
    }

    @Test
    void aCallbackThatThrowsLosesOnlyItsOwnTimer() {
        scheduleAll(10, "a", "b", "c");
        List<String> fired = new ArrayList<>();
        assertThatThrownBy(() -> queue.expire(due(10), name -> {
                    fired.add(name);
                    throw new IllegalStateException("from the callback");
                }))
                .hasMessage("from the callback");
        assertThat(queue.expire(due(10), fired::add)).isEqualTo(2);
        assertOrder(fired, List.of("a", "b", "c"));
    }

    @Test
    void theClockMayStepBackWithTimersHalfFired() {
        scheduleAll(500, "a", "b");
        assertThat(queue.poll(Long.MAX_VALUE)).isNotNull();
        queue.schedule(at(20), "early");
        assertThat(queue.poll(at(10))).isNull();
        assertThat(fire(queue, due(20))).containsExactly("early");
        assertThat(queue.nextPollTime()).isBetween(due(20) + 1, due(500));
        assertThat(fire(queue, due(500))).hasSize(1);
    }

    @Test
    void forEachVisitsWhatIsPending() {
        scheduleAll(500, "a", "b");
        queue.schedule(at(10), "fired");
        queue.cancel(queue.schedule(at(20), "cancelled"));
        assertThat(queue.poll(due(10))).isEqualTo("fired");
        List<String> seen = new ArrayList<>();
        queue.forEach(seen::add);
        assertThat(seen).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void forEachRefusesAnActionThatChangesTheQueue() {
        long id = queue.schedule(at(10), "a");
        assertThatThrownBy(() -> queue.forEach(name -> queue.reschedule(id, at(20))))
                .isInstanceOf(ConcurrentModificationException.class);
        assertThatThrownBy(() -> queue.forEach(name -> queue.cancel(id)))
                .isInstanceOf(ConcurrentModificationException.class);
    }

    @Test
    void badArgumentsAreRefusedAndChangeNothing() {
        assertThatNullPointerException().isThrownBy(() -> queue.schedule(at(10), null));
        assertThatNullPointerException().isThrownBy(() -> queue.forEach(null));
        assertThatNullPointerException().isThrownBy(() -> queue.expire(at(10), null));
        assertThatIllegalArgumentException().isThrownBy(() -> queue.expire(at(10), -1, name -> {}));
        assertEmpty();
    }

    private long at(int ticks) {
        return origin + ticks * queue.resolution();
    }

    private long due(int ticks) {
        return Polling.demanded(queue, at(ticks));
    }

    private void scheduleAll(int ticks, String... names) {
        for (String name : names) {
            queue.schedule(at(ticks), name);
        }
    }

    private void assertOrder(List<String> fired, List<String> expected) {
        if (queue.resolution() == 1) {
            assertThat(fired).isEqualTo(expected);
        } else {
            assertThat(fired).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private void assertDead(long id) {
        assertThat(queue.cancel(id)).isFalse();
        assertThat(queue.reschedule(id, at(0))).isFalse();
        assertThat(queue.deadline(id)).isEmpty();
    }

    private void assertEmpty() {
        assertThat(queue.size()).isZero();
        assertThat(queue.nextPollTime()).isEqualTo(Long.MAX_VALUE);
        assertThat(queue.poll(Long.MAX_VALUE)).isNull();
    }
}
