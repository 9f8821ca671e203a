package dev.timerlab;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class DeadlinesTest {
    @Test
    void aSumSaturatesInBothDirections() {
        assertThat(Deadlines.after(-5, 7)).isEqualTo(2);
        assertThat(Deadlines.after(5, -7)).isEqualTo(-2);
        assertThat(Deadlines.after(-1, Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE - 1);
        assertThat(Deadlines.after(1, Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE);
        assertThat(Deadlines.after(-1, Long.MIN_VALUE)).isEqualTo(Long.MIN_VALUE);
    }

    @Test
    void aDurationTooLongForNanosecondsSaturatesToo() {
        assertThat(Deadlines.after(1, Duration.ofSeconds(2))).isEqualTo(2_000_000_001L);
        assertThat(Deadlines.after(1, Duration.ofDays(365_000))).isEqualTo(Long.MAX_VALUE);
    }
}
