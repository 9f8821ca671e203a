package dev.timerlab.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FreeIndicesTest {
    private final FreeIndices free = new FreeIndices();
    private final int[] stack = new int[Long.SIZE];

    @Test
    void theLowestFreeIndicesOfAWordGoOnTheStackWithTheLowestOnTop() {
        free.reserve(128);
        assertThat(free.advance(127)).isEqualTo(64);
        assertThat(free.takeInto(stack, 3)).isEqualTo(3);
        assertThat(stack).startsWith(66, 65, 64);
        free.put(65);
        assertThat(free.takeInto(stack, 2)).isEqualTo(2);
        assertThat(stack).startsWith(67, 65);
        assertThat(free.takeInto(stack, 64)).isEqualTo(60);
    }

    @Test
    void theCursorCirclesAndSkipsFullWords() {
        free.reserve(256);
        free.advance(255);
        free.takeInto(stack, 64);
        assertThat(IntStream.range(0, 4).map(i -> free.advance(255))).containsExactly(128, 192, 0, 128);
        assertThat(free.advance(127)).isZero();
    }

    @Test
    void takenIndicesAreCountedByRange() {
        free.reserve(192);
        free.advance(191);
        free.takeInto(stack, 3);
        free.put(64);
        assertThat(IntStream.range(0, 3).map(word -> free.countTaken(64 * word, 64 * word + 64)))
                .containsExactly(0, 2, 0);
    }

    @Test
    void theBitmapDoublesAndOnlyWhenItMust() {
        free.reserve(10 * 64);
        free.reserve(10 * 64);
        assertThat(Memory.held(free, long[].class).get(0)).hasSize(10);
        free.reserve(11 * 64);
        assertThat(Memory.held(free, long[].class).get(0)).hasSize(20);
    }
}
