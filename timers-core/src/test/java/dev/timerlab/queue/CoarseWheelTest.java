package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The wheels' settings, and when they ask to be polled. */
class CoarseWheelTest {
    interface Constructor {
        CoarseWheel<Integer> create(int initialCapacity, long tick, int slots);
    }

    static Stream<Constructor> wheels() {
        return Stream.of(HashedWheel::new, HierarchicalWheel::new);
    }

    @ParameterizedTest
    @MethodSource("wheels")
    void theTickIsRoundedDownToAPowerOfTwo(Constructor wheel) {
        assertThat(wheel.create(0, 2, 2).resolution()).isEqualTo(2);
        assertThat(wheel.create(0, 1_000_000, 1 << 20).resolution()).isEqualTo(1 << 19);
        assertThat(wheel.create(0, Long.MAX_VALUE, 8).resolution()).isEqualTo(1L << 62);
    }

    @Test
    void aHashedWheelsSlotHoldsEveryLap() {
        HashedWheel<String> wheel = new HashedWheel<>(0, 16, 4);
        List.of(1, 5, 9, 2).forEach(tick -> wheel.schedule(16L * tick, "timer"));
        wheel.cancel(wheel.schedule(16 * 3, "cancelled"));
        assertThat(wheel.slotCounts()).containsExactly(0, 3, 1, 0);
    }

    @Test
    void aCascadeSpreadsASlotOverTheLevelBelow() {
        HierarchicalWheel<String> wheel = new HierarchicalWheel<>(0, 16, 4);
        List.of(0, 1, 5, 7, 7, 9).forEach(tick -> wheel.schedule(16L * tick, "timer"));
        wheel.expire(15, fired -> {});
        assertThat(wheel.slotCounts()).startsWith(0, 1, 0, 0, 0, 3, 1, 0);
        wheel.expire(16 * 4 + 15, fired -> {});
        assertThat(wheel.slotCounts()).startsWith(0, 1, 0, 2, 0, 0, 1, 0);
    }

    @ParameterizedTest
    @MethodSource("wheels")
    void theLongestTickCoversAllOfTime(Constructor wheel) {
        ContractOracle model = new ContractOracle(wheel.create(0, Long.MAX_VALUE, 2));
        OperationScript.ORIGINS.forEach(model::schedule);
        OperationScript.ORIGINS.forEach(model::expire);
        assertThat(model.queue.size()).isZero();
    }

    @ParameterizedTest
    @MethodSource("wheels")
    void aBadTickIsRefused(Constructor wheel) {
        for (long tick : new long[] {1, 0, -8, Long.MIN_VALUE}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> wheel.create(0, tick, 8))
                    .withMessage("tick must be at least 2, since a wheel keeps no exact order: " + tick);
        }
    }

    @ParameterizedTest
    @MethodSource("wheels")
    void aBadNumberOfSlotsIsRefused(Constructor wheel) {
        for (int slots : new int[] {1, 0, 12, 1 << 21, Integer.MIN_VALUE}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> wheel.create(0, 8, slots))
                    .withMessage("slots must be a power of two from 2 to 1048576: " + slots);
        }
    }

    @ParameterizedTest
    @MethodSource("wheels")
    void anIdlePollLeavesTheWheelAlone(Constructor constructor) {
        CoarseWheel<Integer> wheel = started(constructor.create(0, 2, 8));
        wheel.schedule(100, 0);
        assertThat(wheel.poll(100)).isNull();
        assertThat(wheel.cursor).isZero();
    }

    @ParameterizedTest
    @MethodSource("wheels")
    void onlyAMoveToAnEarlierTickChangesATimersSlot(Constructor constructor) {
        CoarseWheel<Integer> wheel = started(constructor.create(0, 2, 8));
        long id = wheel.schedule(6, 0);
        wheel.reschedule(id, 11);
        wheel.reschedule(id, 10);
        assertThat(wheel.firstSlot()).isEqualTo(3);
        wheel.reschedule(id, 9);
        assertThat(wheel.firstSlot()).isEqualTo(4);
    }

    @ParameterizedTest
    @MethodSource("wheels")
    void aForwardStepLeavesLaterSlotsAlone(Constructor constructor) {
        CoarseWheel<Integer> wheel = started(constructor.create(0, 2, 8));
        wheel.schedule(2, 0);
        wheel.reschedule(wheel.schedule(6, 1), 10);
        assertThat(Polling.fire(wheel, 3)).containsExactly(0);
        assertThat(wheel.nextPollTime()).isEqualTo(7);
    }

    @ParameterizedTest
    @MethodSource("wheels")
    void clearingForgetsTheNextPollTime(Constructor constructor) {
        CoarseWheel<Integer> wheel = constructor.create(0, 2, 8);
        wheel.schedule(2, 0);
        wheel.clear();
        wheel.schedule(100, 1);
        assertThat(wheel.nextPollTime()).isEqualTo(101);
    }

    @Test
    void theDefaultsAreAsDocumented() {
        assertThat(new HashedWheel<>().resolution()).isEqualTo(1 << 20);
        assertThat(new HashedWheel<>().lists.ready).isEqualTo(32_768);
        assertThat(new HierarchicalWheel<>().resolution()).isEqualTo(1 << 20);
        assertThat(new HierarchicalWheel<>().lists.ready).isEqualTo(4 * 4096);
    }

    @Test
    void aHashedWheelStopsWakingOnEveryLapForFarTimers() {
        CoarseWheel<Integer> wheel = started(new HashedWheel<>(0, 2, 8));
        wheel.schedule(2, 0);
        wheel.schedule(2 * 8004, 1);
        wheel.schedule(2 * 16_000, 2);
        assertThat(ticksPolled(wheel)).containsExactly(1L, 4L, 8L, 12L, 8004L, 16_000L);
    }

    @Test
    void aHierarchicalWheelCascadesOnceALevel() {
        CoarseWheel<Integer> wheel = started(new HierarchicalWheel<>(0, 2, 16));
        wheel.schedule(2, 0);
        wheel.schedule(2 * 0x3452, 1);
        assertThat(ticksPolled(wheel)).containsExactly(1L, 0x3000L, 0x3400L, 0x3450L, 0x3452L);
    }

    /** Brings the cursor of a wheel with a tick of 2 to tick 0. */
    private static CoarseWheel<Integer> started(CoarseWheel<Integer> wheel) {
        wheel.schedule(0, -1);
        assertThat(Polling.fire(wheel, 1)).containsExactly(-1);
        return wheel;
    }

    private static List<Long> ticksPolled(CoarseWheel<Integer> wheel) {
        List<Long> ticks = new ArrayList<>();
        while (wheel.size() > 0 && ticks.size() < 20) {
            ticks.add(wheel.nextPollTime() / 2);
            Polling.fire(wheel, wheel.nextPollTime());
        }
        return ticks;
    }
}
