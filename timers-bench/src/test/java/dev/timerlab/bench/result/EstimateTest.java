package dev.timerlab.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class EstimateTest {
    @Test
    void isTheGeometricMeanWithAStudentIntervalOnTheLogarithms() {
        Estimate estimate = Estimate.of(List.of(50.0, 100.0, 200.0));

        // The logarithms have a standard deviation of ln 2, and t is 4.302653 with two degrees of freedom.
        double spread = Math.pow(2, 4.302653 / Math.sqrt(3));
        assertThat(estimate.value()).isCloseTo(100, within(1e-9));
        assertThat(estimate.low()).isCloseTo(100 / spread, within(1e-3));
        assertThat(estimate.high()).isCloseTo(100 * spread, within(1e-3));
        assertThat(estimate.hasInterval()).isTrue();
    }

    @Test
    void oneForkHasNoInterval() {
        assertThat(Estimate.of(List.of(12.3))).isEqualTo(new Estimate(12.3, 12.3, 12.3, false));
    }

    @Test
    void equalForksGiveExactlyTheirValue() {
        assertThat(Estimate.of(List.of(12.3, 12.3))).isEqualTo(new Estimate(12.3, 12.3, 12.3, true));
    }

    @Test
    void aForkOfZeroGivesThePlainMean() {
        assertThat(Estimate.of(List.of(3.0, 0.0))).isEqualTo(new Estimate(1.5, 1.5, 1.5, false));
    }

    @Test
    void refusesWhatCannotHaveBeenMeasured() {
        assertThatThrownBy(() -> Estimate.of(List.of())).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> Estimate.of(List.of(1.0, -1.0))).isInstanceOf(IllegalArgumentException.class);
    }
}
