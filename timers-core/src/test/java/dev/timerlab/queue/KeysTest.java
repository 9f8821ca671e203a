package dev.timerlab.queue;

import static dev.timerlab.queue.Wheel.SEQUENCE_LEVELS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KeysTest {
    @Test
    void aTagHoldsTheLargestSequenceNumberAndIndex() {
        long sequence = (1L << Keys.SEQUENCE_BITS) - 1;
        long tag = Keys.tag(sequence, TimerTable.MAX_TIMERS);
        assertThat(tag).isPositive();
        assertThat(Keys.sequence(tag)).isEqualTo(sequence);
        assertThat(Keys.index(tag)).isEqualTo(TimerTable.MAX_TIMERS);
    }

    @Test
    void keysAreStrictlyOrderedByDeadlineAndThenByTag() {
        assertThat(Keys.precedes(Long.MIN_VALUE, 9, Long.MAX_VALUE, 1)).isTrue();
        assertThat(Keys.precedes(5, 1, 5, 2)).isTrue();
        assertThat(Keys.precedes(5, 2, 5, 2)).isFalse();
        assertThat(Keys.precedes(6, 1, 5, 2)).isFalse();
    }

    @Test
    void everySixBitsOfAKeyAreOneLevelOfTheWheels() {
        for (int bit = 0; bit < Long.SIZE; bit++) {
            assertThat(Wheel.levelOf(1L << bit, -1)).isEqualTo(SEQUENCE_LEVELS + bit / 6);
        }
        for (int bit = 0; bit < Keys.SEQUENCE_BITS; bit++) {
            long tag = Keys.tag(1L << bit, 77);
            assertThat(Wheel.levelOf(0, tag)).isEqualTo(bit / 6);
            assertThat(Wheel.slotOf(bit / 6, -1, tag)).isEqualTo(1 << (bit % 6));
        }
        assertThat(Wheel.levelOf(0, 0)).isZero();
    }
}
