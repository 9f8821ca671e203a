package dev.timerlab.bench.trace;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TimelineTest {
    @Test
    void movesARowThatMissedItsPlaceToTheEarliestOpenTime() {
        Timeline timeline = new Timeline(2);
        timeline.add(Row.poll(7));
        timeline.add(Row.poll(5));
        assertThat(timeline.isFull()).isTrue();
        assertThat(timeline.poll()).isEqualTo(Row.poll(5));
        timeline.add(Row.cancel(3, "late"));
        assertThat(Samples.drain(timeline::poll)).containsExactly(Row.cancel(5, "late"), Row.poll(7));
    }
}
