package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.timerlab.queue.TimerTable.Limits;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the classic structures promise beyond the contract. */
class ClassicQueuesTest {
    static Stream<QueueVariant> variants() {
        return QueueVariant.all().stream().filter(variant -> variant.create() instanceof ClassicQueue);
    }

    static Stream<IntFunction<ClassicQueue<Integer>>> constructors() {
        return Stream.of(
                RedBlackTree::new,
                BinaryHeap::new,
                FourAryHeap::new,
                SkipList::new,
                HashedWheel::new,
                HierarchicalWheel::new);
    }

    @ParameterizedTest
    @MethodSource("variants")
    void invariantsHoldAfterEveryRandomStep(QueueVariant variant) {
        for (long origin : OperationScript.ORIGINS) {
            ClassicQueue<Integer> queue = (ClassicQueue<Integer>) variant.<Integer>create();
            new OperationScript(queue, origin, () -> Invariants.check(queue)).playRandom(origin, 800);
        }
    }

    @ParameterizedTest
    @MethodSource("constructors")
    void invariantsHoldWhileAQueueGrowsPastItsInitialCapacity(IntFunction<ClassicQueue<Integer>> constructor) {
        ClassicQueue<Integer> queue = constructor.apply(200);
        assertThat(queue.table.capacity()).isEqualTo(256);
        for (int i = 0; i < 600; i++) {
            queue.schedule((i * 7919L % 601) << 20, i);
            Invariants.check(queue);
        }
    }

    @ParameterizedTest
    @MethodSource("constructors")
    void anImpossibleCapacityIsRefused(IntFunction<ClassicQueue<Integer>> constructor) {
        for (int capacity : new int[] {-1, TimerTable.MAX_TIMERS + 1}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> constructor.apply(capacity))
                    .withMessage("initial capacity must be between 0 and 100000000: " + capacity);
        }
    }

    @Test
    void aQuarterOfASkipListsNodesReachEachNextLevel() {
        SkipList<Integer> list = filled(new SkipList<>(), 16_000);
        assertThat(Invariants.level(list, 1)).hasSizeBetween(3700, 4300);
        assertThat(Invariants.level(list, 2)).hasSizeBetween(850, 1150);
    }

    @Test
    void aSkipListsSeedDecidesItsShape() {
        assertThat(secondLevel(1)).isEqualTo(secondLevel(1)).isNotEqualTo(secondLevel(2));
    }

    @ParameterizedTest
    @MethodSource("constructors")
    void renumberingKeepsTheOrderOfEqualDeadlines(IntFunction<ClassicQueue<Integer>> constructor) {
        ClassicQueue<Integer> queue = constructor.apply(0);
        ContractOracle model = new ContractOracle(queue);
        IntStream.range(0, 20).forEach(i -> model.schedule(7));
        queue.table.nextSequence = Limits.DEFAULT.sequences() - 5;
        IntStream.range(0, 10).forEach(i -> model.reschedule(i * 7 % 20, 7));
        assertThat(queue.table.nextSequence).isEqualTo(25);
        queue.table.nextSequence = Limits.DEFAULT.sequences();
        model.schedule(7);
        assertThat(queue.table.nextSequence).isEqualTo(21);
        model.expire(Long.MAX_VALUE);
    }

    private static List<Integer> secondLevel(long seed) {
        return Invariants.level(filled(new SkipList<>(0, seed), 200), 1);
    }

    private static SkipList<Integer> filled(SkipList<Integer> list, int count) {
        IntStream.range(0, count).forEach(i -> list.schedule(i, i));
        return list;
    }
}
