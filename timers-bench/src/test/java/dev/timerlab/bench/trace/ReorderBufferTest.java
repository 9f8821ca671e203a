package dev.timerlab.bench.trace;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReorderBufferTest {
    @Test
    void movesARowThatMissedItsPlaceToTheEarliestOpenTime() {
        ReorderBuffer buffer = new ReorderBuffer(2);
        buffer.add(Row.poll(7));
        buffer.add(Row.poll(5));
        assertThat(buffer.isFull()).isTrue();
        assertThat(buffer.poll()).isEqualTo(Row.poll(5));
        buffer.add(Row.cancel(3, "late"));
        assertThat(Samples.drain(buffer::poll)).containsExactly(Row.cancel(5, "late"), Row.poll(7));
        assertThat(buffer.moved()).isOne();
    }
}
