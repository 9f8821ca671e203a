package dev.timerlab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.timerlab.queue.RadixWheel;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimerQueuesTest {
    @Test
    void theDefaultIsTheRadixWheel() {
        assertThat(TimerQueues.create()).isInstanceOf(RadixWheel.class);
    }

    @ParameterizedTest
    @CsvSource({
        "0, red-black-tree, RedBlackTree, 1",
        "1, binary-heap, BinaryHeap, 1",
        "2, four-ary-heap, FourAryHeap, 1",
        "3, skip-list, SkipList, 1",
        "4, hashed-wheel, HashedWheel, 1048576",
        "5, hierarchical-wheel, HierarchicalWheel, 1048576",
        "6, radix-wheel, RadixWheel, 1"
    })
    void eachListedNameGivesANewQueueOfItsKind(int place, String name, String className, long resolution) {
        assertThat(TimerQueues.names().get(place)).isEqualTo(name);
        TimerQueue<String> queue = TimerQueues.create(name);
        assertThat(queue.getClass().getSimpleName()).isEqualTo(className);
        assertThat(queue.resolution()).isEqualTo(resolution);
        assertThat(queue).isNotSameAs(TimerQueues.create(name));
    }

    @ParameterizedTest
    @CsvSource({
        "PT0S, 0",
        "PT0.000000001S, 1",
        "PT0.001S, 19",
        "PT0.001048574S, 19",
        "PT0.001048575S, 20",
        "PT0.002S, 20",
        "P999999999D, 62"
    })
    void anAllowedLatenessGivesTheCoarsestTickThatKeepsToIt(Duration lateness, int tickBits) {
        TimerQueue<String> queue = TimerQueues.create(lateness);
        assertThat(queue).isInstanceOf(RadixWheel.class);
        assertThat(queue.resolution()).isEqualTo(1L << tickBits);
    }

    @Test
    void aNegativeLatenessAndATickBelowOneAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TimerQueues.create(Duration.ofNanos(-1)))
                .withMessageContaining("must not be negative");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new RadixWheel<>(0, 0))
                .withMessage("tick must be at least 1: 0");
    }

    @Test
    void anUnknownNameListsTheValidOnes() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TimerQueues.create("heap"))
                .withMessageContaining("'heap'")
                .withMessageEndingWith(String.join(", ", TimerQueues.names()));
    }
}
