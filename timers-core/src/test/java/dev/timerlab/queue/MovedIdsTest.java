package dev.timerlab.queue;

import static dev.timerlab.queue.RecordPages.PAGE_SIZE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MovedIdsTest {
    private final Set<Long> pending = new HashSet<>();
    private final MovedIds moved = new MovedIds(pending::contains);

    @Test
    void anOldIdLeadsToItsNewOneAndNoOtherIdLeadsAnywhere() {
        move(1, 100);
        assertThat(LongStream.range(0, 100)).allMatch(i -> moved.newId(oldId(1, i)) == newId(1, i));
        assertThat(LongStream.of(0, -1, Long.MIN_VALUE, oldId(1, 100), oldId(2, 0), oldId(1, 0) + PAGE_SIZE))
                .allMatch(id -> moved.newId(id) == 0);
    }

    @Test
    void aPageThatIsLeftAgainKeepsOnlyItsPendingPairs() {
        move(1, 100);
        pending.retainAll(Set.of(newId(1, 7)));
        move(2, 1);
        assertThat(moved.newId(oldId(1, 7))).isEqualTo(newId(1, 7));
        assertThat(moved.newId(oldId(2, 0))).isEqualTo(newId(2, 0));
        assertThat(moved.places()).isEqualTo(3);
    }

    @Test
    void trimmingLeavesNothingOnceEveryTimerHasEnded() {
        move(1, 100);
        moved.trimNext();
        assertThat(moved.places()).isEqualTo(150);
        pending.clear();
        moved.trimNext();
        assertThat(moved.places()).isZero();
    }

    private void move(long generation, int count) {
        moved.reserve(3, count);
        for (int i = 0; i < count; i++) {
            moved.put(oldId(generation, i), newId(generation, i));
            pending.add(newId(generation, i));
        }
    }

    private static long oldId(long generation, long offset) {
        return generation << 37 | (3L * PAGE_SIZE + offset);
    }

    private static long newId(long generation, long offset) {
        return generation << 37 | offset;
    }
}
