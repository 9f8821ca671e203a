package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrontTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @ParameterizedTest
    @ValueSource(longs = {1, 5, Long.MAX_VALUE})
    void entriesStaySortedWhileTheFrontDriftsAndGrows(long range) {
        Front front = new Front(1000, 1000, 1);
        List<Entry> expected = new ArrayList<>();
        for (Entry entry : shuffled(random.longs(200, -range, range))) {
            assertThat(front.offer(entry.deadline(), entry.tag())).isTrue();
            expected.add(entry);
            Collections.sort(expected);
            if (random.nextInt(3) == 0) {
                front.removeFirst();
                expected.remove(0);
            }
            assertThat(Entry.in(front)).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 5, 1000, Long.MAX_VALUE})
    void aBatchOfAnySizeIsLoadedInOrder(long range) {
        Front front = new Front(4, 1000, 1);
        for (int count : new int[] {1, 2, 16, 17, 33, 192, 3}) {
            List<Entry> entries = shuffled(random.longs(count, -range, range));
            front.load(Entry.batchOf(entries));
            assertThat(Entry.in(front)).isEqualTo(entries.stream().sorted().toList());
            entries.forEach(entry -> front.removeFirst());
            assertThat(front.isEmpty()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 16, 40})
    void theMiddleTakesAMarginMoreThanWasLoaded(int margin) {
        Front front = new Front(margin, 1000, 1);
        front.load(Entry.batchOf(Entry.numbered(LongStream.of(0, 10, 20, 30, 40))));
        fillTheMiddle(front);
        assertThat(front.size()).isEqualTo(5 + margin);

        front.clear();
        front.offer(0, 0);
        front.offer(40, 1);
        fillTheMiddle(front);
        assertThat(front.size()).isEqualTo(margin);
    }

    @Test
    void theEndsTakeEntriesUntilTheFrontIsFull() {
        Front front = new Front(2, 20, 1);
        for (int i = 0; i < 20; i++) {
            assertThat(front.offer(i % 2 == 0 ? i : -i, i)).isTrue();
        }
        assertThat(front.offer(100, 20)).isFalse();
        assertThat(front.offer(-100, 21)).isFalse();
        assertThat(Entry.in(front)).hasSize(20).isSorted();
    }

    @Test
    void loadingAsManyEntriesAgainAllocatesNothing() {
        Batch batch = Entry.batchOf(shuffled(random.longs(64)));
        Supplier<Front> used = () -> {
            Front front = new Front(4, 1000, 1);
            front.load(batch);
            front.clear();
            return front;
        };
        assertThat(Memory.allocatedBy(used, front -> front.load(batch))).isZero();
    }

    private static void fillTheMiddle(Front front) {
        for (int i = 0; i < 100; i++) {
            front.offer(15, Keys.tag(100 + i, 0));
        }
    }

    private List<Entry> shuffled(LongStream deadlines) {
        List<Entry> entries = new ArrayList<>(Entry.numbered(deadlines));
        Collections.shuffle(entries, new Random(random.nextLong()));
        return entries;
    }
}
