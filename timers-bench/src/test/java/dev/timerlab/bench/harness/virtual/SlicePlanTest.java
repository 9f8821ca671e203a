package dev.timerlab.bench.harness.virtual;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlicePlanTest {
    @ParameterizedTest
    @CsvSource({
        "10000, 1000, 40",
        "2000, 10, 15",
        "600000, 100000, 150",
        "1000000, 100000, 900",
        "100000, 100000, 60",
        "10000000, 1000000, 300",
        "100000000, 10000000, 500",
        "60000, 10000, 20000",
        "500001, 100000, 20"
    })
    void theSlicesMeasureEveryPartOfAWindowEquallyOften(long window, int size, double nsPerOp) {
        SlicePlan plan = SlicePlan.of(window, size, nsPerOp, 300);
        int probes = 97;
        int[] covered = new int[probes];
        for (int slice = 0; slice < plan.count(); slice++) {
            long from = plan.rewarm() + slice * (plan.rewarm() + plan.operations());
            for (int probe = 0; probe < probes; probe++) {
                long phase = (long) ((probe + 0.37) * window / probes);
                covered[probe] += (int) (Math.floorDiv(from + plan.operations() - 1 - phase, window)
                        - Math.floorDiv(from - 1 - phase, window));
            }
        }

        assertThat(covered[0]).isPositive();
        assertThat(covered).containsOnly(covered[0]);
        assertThat(nsPerOp * plan.count() * plan.operations()).isGreaterThanOrEqualTo(300e6);
        assertThat(plan.rewarm()).isGreaterThanOrEqualTo(Math.min(200_000, 4L * size / 3));
    }
}
