package dev.timerlab.bench.report.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How often noise passes for a regression, and how often a regression is found. */
class SimulationTest {
    private static final int TRIALS = Integer.getInteger("trials", 20);

    private static double alarms(int queues, int comparisons, int forks, double drift, String slowed, double factor) {
        NoisyMachine machine = new NoisyMachine(1, queues, comparisons, forks);
        return IntStream.range(0, TRIALS)
                        .filter(trial -> RunDiff.of(
                                        machine.run(1, queue -> 1),
                                        machine.run(drift, queue -> queue.matches(slowed) ? factor : 1),
                                        new Tolerance(0.1, 0.3))
                                .hasRegression())
                        .count()
                / (double) TRIALS;
    }

    @ParameterizedTest
    @CsvSource({
        "9, 7, 3, 1",
        "9, 7, 3, 1.2",
        "9, 7, 3, 1.4",
        "9, 7, 3, 0.75",
        "9, 67, 3, 1",
        "9, 67, 3, 1.25",
        "3, 3, 1, 1",
        "3, 3, 1, 1.5",
        "9, 7, 1, 1.25",
        "3, 2, 3, 1.2",
        "1, 1, 3, 1.2"
    })
    void theSameCodeIsHardlyEverARegression(int queues, int comparisons, int forks, double drift) {
        assertThat(alarms(queues, comparisons, forks, drift, "none", 1)).isLessThanOrEqualTo(0.05);
    }

    @ParameterizedTest
    @CsvSource({
        "7, 1, radix-wheel, 1.5",
        "7, 1.2, radix-wheel, 2",
        "7, 0.8, radix-wheel, 2",
        "67, 1.2, radix-wheel, 1.5",
        "7, 1, (?!netty|agrona).*, 1.5",
        "7, 1, .*, 2.5"
    })
    void aRealSlowdownIsFound(int comparisons, double drift, String slowed, double factor) {
        assertThat(alarms(9, comparisons, 3, drift, slowed, factor)).isGreaterThanOrEqualTo(0.9);
    }
}
