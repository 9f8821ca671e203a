package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.result.SampleRuns;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepChartsTest {
    @ParameterizedTest
    @CsvSource({
        "1s 100us 1m 5ms, 100us 5ms 1s 1m, true",
        "65536 512 4096, 512 4096 65536, true",
        "0.99 0.5 0.9, 0.5 0.9 0.99, true",
        "0.999 0.5 0.99, 0.5 0.99 0.999, false",
        "10 0 2, 0 2 10, false",
        "1s 1000ms, 1s 1000ms, false",
        "uniform exponential, uniform exponential, false"
    })
    void quantitiesAreOrderedAndWordsKeepTheirOrder(String values, String order, boolean logarithmic) {
        SettingAxis scale = SettingAxis.of("setting", List.of(values.split(" ", -1)));

        assertThat(scale.axis().ticks())
                .extracting(tick -> scale.axis().format().apply(tick))
                .containsExactly(order.split(" ", -1));
        assertThat(scale.axis().logarithmic()).isEqualTo(logarithmic);
    }

    @Test
    void everySweptSettingHasAChartAndATickHasLatenessToo() {
        List<Figure> figures = SweepCharts.of(ComparisonResult.of(SampleRuns.sweeps()));

        assertThat(figures).extracting(Figure::name).doesNotHaveDuplicates();
        assertThat(figures)
                .extracting(Figure::title)
                .hasSize(10)
                .startsWith(
                        "Cost against tick: request-timeout[timeout=5s], 1,000 timers, G1, JDK 17.0.15",
                        "Lateness against tick: request-timeout[timeout=5s], 1,000 timers, G1, JDK 17.0.15",
                        "Cost against slots: request-timeout[timeout=5s], 1,000 timers, G1, JDK 17.0.15")
                .endsWith("Cost against timeout: request-timeout, 1,000 timers, G1, JDK 17.0.15");
        assertThat(figures).allMatch(figure -> figure.image().getWidth() >= Figure.WIDTH - 1);
    }
}
