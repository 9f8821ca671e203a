package dev.timerlab.queue;

import static dev.timerlab.queue.RecordPages.PAGE_SIZE;
import static dev.timerlab.queue.TimerTable.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.timerlab.queue.RadixWheel.Geometry;
import dev.timerlab.queue.TimerTable.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimerTableTest {
    private static final long ONE_GENERATION = 1L << 37;
    private static final int KEPT = 1 << 17;

    private final TimerTable<Integer> table = new TimerTable<>(0, new Limits(1 << 20, 99, 1 << 30));

    @Test
    void passingTheLimitThrowsAndLeavesTheQueueIntact() {
        ContractOracle model =
                new ContractOracle(new RadixWheel<>(new TimerTable<>(0, new Limits(3, 9, 99)), Geometry.DEFAULT, 1));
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
        assertThat(new TimerTable<>(64, new Limits(64, 9, 99)).capacity()).isEqualTo(64);
        assertThatIllegalArgumentException().isThrownBy(() -> new TimerTable<>(65, new Limits(64, 9, 99)));
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1, 64", "64, 64", "65, 128", "4096, 4096", "4097, 8192", "8193, 12288"})
    void capacityDoublesUpToAPageAndThenGrowsByPages(int asked, int given) {
        assertThat(new TimerTable<>(asked).capacity()).isEqualTo(given);
    }

    @Test
    void anIndexIsRetiredBeforeItsGenerationWraps() {
        TimerTable<Integer> old = new TimerTable<>(0, new Limits(10, 2, 9999));
        Set<Long> ids = new HashSet<>();
        int[] uses = new int[1000];
        for (int i = 0; i < 1000; i++) {
            long id = add(old, i);
            uses[old.find(id)]++;
            old.release(old.find(id), false);
            assertThat(old.find(id)).isEqualTo(NONE);
            ids.add(id);
        }
        assertThat(ids).hasSize(1000).allMatch(id -> id > 0);
        assertThat(IntStream.of(uses).max()).hasValue(2);
    }

    @Test
    void forgedIdsFindNothing() {
        long id = add(table, 1);
        long ended = add(table, 2);
        table.release(table.find(ended), true);
        LongStream flipped = IntStream.range(0, Long.SIZE).mapToLong(bit -> id ^ 1L << bit);
        LongStream others = LongStream.of(0, ended + ONE_GENERATION, (ended + ONE_GENERATION) | Long.MIN_VALUE);
        assertThat(LongStream.concat(flipped, others).mapToInt(table::find)).containsOnly(NONE);
        assertThat(table.find(id)).isZero();
    }

    @Test
    void recordsSurviveGrowthOverSeveralPages() {
        long[] ids = fill(40_000);
        assertThat(table.capacity()).isEqualTo(40_960);
        assertThat(IntStream.range(0, ids.length)).allMatch(number -> {
            int index = table.find(ids[number]);
            return table.deadline(index) == -number
                    && table.tag(index) == Keys.tag(number, index)
                    && table.payload(index).equals(number);
        });
    }

    @Test
    void aSmallTableReusesTheIndexFreedLast() {
        fill(1024);
        IntStream.of(5, 900, 70).forEach(this::take);
        assertThat(IntStream.range(0, 4).map(i -> table.find(add(table, i)))).containsExactly(70, 900, 5, 1024);
    }

    @Test
    void aLargeTableHasItsWholeCircleAndReusesTheIndexFreedLast() {
        TimerTable<Integer> large = new TimerTable<>(0, new Limits(1 << 20, 99, 1 << 30));
        int count = 2 * KEPT;
        IntStream.range(0, count).forEach(i -> add(large, i));
        assertThat(large.capacity()).isEqualTo(count + count / 32);
        large.release(count - 5, false);
        assertThat(large.find(add(large, 0))).isEqualTo(count - 5);
    }

    @Test
    void idsStayDeadWhenTheirPagesComeBack() {
        Set<Long> issued = new HashSet<>();
        for (int round = 0; round < 3; round++) {
            long[] ids = fill(3 * PAGE_SIZE);
            take(table.find(ids[2 * PAGE_SIZE + 5]));
            assertThat(issued.add(add(table, 0))).isTrue();
            assertThat(LongStream.of(ids)).allMatch(issued::add);
            table.clear();
            assertThat(table.capacity()).isEqualTo(PAGE_SIZE);
            assertThat(issued).allMatch(id -> table.find(id) == NONE);
        }
    }

    @Test
    void clearingKeepsTheInitialCapacity() {
        TimerTable<Integer> sized = new TimerTable<>(3 * PAGE_SIZE);
        IntStream.range(0, 5 * PAGE_SIZE).forEach(i -> add(sized, i));
        sized.clear();
        assertThat(sized.capacity()).isEqualTo(3 * PAGE_SIZE);
    }

    @Test
    void anEndedRecordKeepsItsDeadlineAndMarkUntilTheTableIsCleared() {
        int index = table.find(add(table, 7));
        table.release(index, true);
        assertThat(table.isPending(index)).isFalse();
        assertThat(table.deadline(index)).isEqualTo(-7);
        assertThat(table.isMarked(index)).isTrue();
        table.clear();
        assertThat(table.isMarked(index)).isFalse();
        assertThat(table.size()).isZero();
    }

    @Test
    void theLimitHoldsInTheMiddleOfAWordOfIndices() {
        TimerTable<Integer> limited = new TimerTable<>(0, new Limits(70, 9, 999));
        IntStream.range(0, 70).forEach(i -> add(limited, i));
        assertThatIllegalStateException().isThrownBy(() -> add(limited, 70));
    }

    @Test
    void aReleaseReportsShrinkingOnceTheStackOfReadyIndicesIsFull() {
        fill(128);
        assertThat(IntStream.range(0, 66).filter(index -> table.release(index, false)))
                .containsExactly(64, 65);
    }

    @Test
    void anEndedTimersPayloadIsLetGo() {
        fill(3);
        take(1);
        assertThat(Memory.held(table, Integer.class)).containsExactlyInAnyOrder(0, 2);
    }

    @Test
    void clearingKeepsNoSparePages() {
        Supplier<TimerTable<Integer>> cleared = () -> {
            fill(2 * PAGE_SIZE);
            table.clear();
            return table;
        };
        assertThat(Memory.allocatedBy(cleared, same -> same.grow(Long.MIN_VALUE)))
                .isGreaterThan(20 * PAGE_SIZE);
    }

    @Test
    void shrinkingMovesTheTimersOfTheLastPageAndKeepsTheirIdsAndKeys() {
        long[] ids = fill(2 * KEPT);
        int survivor = ids.length - 5;
        IntStream.range(0, ids.length).filter(i -> i != survivor).forEach(this::take);
        List<Integer> moved = new ArrayList<>();
        while (table.isOversized(2)) {
            table.shrink(moved::add);
        }
        assertThat(table.capacity()).isEqualTo(KEPT);
        int index = table.find(ids[survivor]);
        assertThat(moved).containsExactly(index);
        assertThat(table.deadline(index)).isEqualTo(-survivor);
        assertThat(table.tag(index)).isEqualTo(Keys.tag(survivor, index));
        assertThat(LongStream.of(ids).filter(id -> table.find(id) != NONE)).containsExactly(ids[survivor]);

        assertThat(table.payload(index)).isEqualTo(survivor);
        take(index);
        fill(2 * KEPT);
        assertThat(LongStream.of(ids).filter(id -> table.find(id) != NONE)).isEmpty();
    }

    @Test
    void aRetiredIndexNeitherKeepsItsPageNorComesBack() {
        TimerTable<Integer> old = new TimerTable<>(0, new Limits(1 << 20, 5, 1 << 30));
        Set<Long> issued = new HashSet<>();
        long[] ids = new long[KEPT + PAGE_SIZE];
        for (int round = 0; round < 2; round++) {
            Arrays.setAll(ids, i -> add(old, i));
            assertThat(LongStream.of(ids)).allMatch(issued::add);
            for (int reuse = 0; reuse < 5; reuse++) {
                old.release(old.find(ids[KEPT]), false);
                ids[KEPT] = add(old, 0);
                assertThat(issued.add(ids[KEPT])).isTrue();
            }
            LongStream.of(ids).forEach(id -> old.release(old.find(id), false));
            while (old.isOversized(2)) {
                old.shrink(index -> {});
            }
            assertThat(old.capacity()).isEqualTo(KEPT);
        }
    }

    @Test
    void shrinkingThatWasPostponedWaitsForTheSizeToHalve() {
        fill(2 * KEPT);
        IntStream.range(100, 2 * KEPT).forEach(this::take);
        table.postponeShrinking();
        IntStream.range(50, 100).forEach(this::take);
        assertThat(table.isOversized(2)).isFalse();
        take(0);
        assertThat(table.isOversized(2)).isTrue();
    }

    private void take(int index) {
        table.release(index, false);
    }

    private long[] fill(int count) {
        return IntStream.range(0, count).mapToLong(i -> add(table, i)).toArray();
    }

    private static long add(TimerTable<Integer> table, int payload) {
        int index = table.claim(payload);
        table.set(index, -payload, false);
        table.storePayload(index, payload);
        return table.id(index);
    }
}
