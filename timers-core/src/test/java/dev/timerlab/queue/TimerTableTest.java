package dev.timerlab.queue;

import static dev.timerlab.queue.TimerTable.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.timerlab.queue.RadixWheel.Geometry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimerTableTest {
    private static final long ONE_GENERATION = 1L << 32;

    private final TimerTable<Integer> table = new TimerTable<>(0);

    @Test
    void passingTheLimitThrowsAndLeavesTheQueueIntact() {
        ContractOracle model = new ContractOracle(new RadixWheel<>(new TimerTable<>(0, 3, 1), Geometry.DEFAULT));
        List.of(30L, 10L, 20L).forEach(model::schedule);
        assertThatIllegalStateException()
                .isThrownBy(() -> model.schedule(5))
                .withMessage("a queue holds at most 3 timers");
        model.checkContents();
        model.cancel(0);
        model.schedule(5);
        assertThat(Polling.fire(model.queue, 30)).containsExactly(3, 1, 2);
    }

    @Test
    void theInitialCapacityMayBeTheLimitButNoMore() {
        assertThat(new TimerTable<>(64, 64, 1).capacity()).isEqualTo(64);
        assertThatIllegalArgumentException().isThrownBy(() -> new TimerTable<>(65, 64, 1));
    }

    @ParameterizedTest
    @CsvSource({"0, 64", "64, 64", "65, 128", "8192, 8192", "8193, 16384", "16385, 24576"})
    void capacityDoublesUpToAPageAndThenGrowsByPages(int asked, int given) {
        assertThat(new TimerTable<>(asked).capacity()).isEqualTo(given);
    }

    @Test
    void anIndexIsRetiredBeforeItsGenerationWraps() {
        TimerTable<Integer> old = new TimerTable<>(0, 10, -2);
        Set<Long> ids = new HashSet<>();
        int[] uses = new int[1000];
        for (int i = 0; i < 1000; i++) {
            int index = add(old, i);
            long id = old.id(index);
            assertThat(old.find(id)).isEqualTo(index);
            old.release(index);
            assertThat(old.find(id)).isEqualTo(NONE);
            ids.add(id);
            uses[index]++;
        }
        assertThat(ids).hasSize(1000).doesNotContain(0L);
        assertThat(IntStream.of(uses).max()).hasValue(2);
    }

    @Test
    void forgedIdsFindNothing() {
        int index = add(table, 1);
        long id = table.id(index);
        int ended = add(table, 2);
        table.release(ended);
        long[] forged = {
            id - ONE_GENERATION,
            id + ONE_GENERATION,
            id + 2 * ONE_GENERATION,
            id + table.capacity(),
            id | 1L << 31,
            table.id(ended),
            table.id(ended + 1)
        };
        assertThat(LongStream.of(forged).mapToInt(table::find)).containsOnly(NONE);
        assertThat(table.find(id)).isEqualTo(index);
    }

    @Test
    void recordsSurviveGrowthOverSeveralPages() {
        List<Integer> numbers = IntStream.range(0, 40_000).boxed().toList();
        List<Long> ids = new ArrayList<>();
        for (int number : numbers) {
            int index = add(table, number);
            assertThat(table.link(index)).isEqualTo(NONE);
            table.stamp(index, -number);
            table.setLink(index, ~number);
            ids.add(table.id(index));
        }
        assertThat(table.capacity()).isEqualTo(40_960);
        assertThat(numbers).allMatch(number -> {
            int index = table.find(ids.get(number));
            return table.deadline(index) == -number
                    && table.sequence(index) == 2L * number + 1
                    && table.link(index) == ~number
                    && table.payload(index).equals(number);
        });
    }

    @Test
    void aSmallTableReusesTheIndexFreedLast() {
        IntStream.range(0, TimerTable.SMALL).forEach(i -> add(table, i));
        IntStream.of(5, 900, 70).forEach(table::release);
        assertThat(IntStream.range(0, 4).map(i -> add(table, i))).containsExactly(70, 900, 5, TimerTable.SMALL);
    }

    @Test
    void aLargeTableTakesIndicesInAddressOrderFromAQuarterMoreThanAreLive() {
        Queue<Integer> live = new ArrayDeque<>();
        IntStream.range(0, TimerTable.SMALL).forEach(i -> live.add(add(table, i)));
        int circle = TimerTable.SMALL / 4 * 5 + Long.SIZE;
        for (int i = TimerTable.SMALL; i < 3 * circle; i++) {
            int index = add(table, i);
            assertEquals(i % circle, index);
            live.add(index);
            table.release(live.remove());
        }
    }

    @Test
    void aLargeTableHasItsWholeCircleOnceItIsFull() {
        IntStream.range(0, 2 * TimerTable.SMALL).forEach(i -> add(table, i));
        assertThat(table.capacity()).isEqualTo(TimerTable.SMALL / 2 * 5);
    }

    @Test
    void anEndedRecordKeepsItsDeadlineAndLinkUntilTheTableIsCleared() {
        int index = add(table, 7);
        assertThat(table.stamp(index, 99)).isOne();
        table.setLink(index, 5);
        assertThat(table.take(index)).isEqualTo(7);
        assertThat(table.sequence(index)).isNegative();
        assertThat(table.deadline(index)).isEqualTo(99);
        assertThat(table.link(index)).isEqualTo(5);
        table.clear();
        assertThat(table.link(index)).isEqualTo(NONE);
        assertThat(table.size()).isZero();
    }

    private static int add(TimerTable<Integer> table, int payload) {
        int index = table.claim(payload);
        table.stamp(index, 0);
        table.start(index, payload);
        return index;
    }
}
