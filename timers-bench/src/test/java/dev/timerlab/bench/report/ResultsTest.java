package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.SampleRuns;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsTest {
    @TempDir
    Path dir;

    private Results load(Run run) {
        return Results.load(SampleRuns.store(run, dir));
    }

    @Test
    void slicesByEachAxisAndTakesVariantsWithTheirBase() {
        assertThat(load(SampleRuns.collectors())
                        .gc("z")
                        .size(1000)
                        .queues("no-op")
                        .cells())
                .extracting(result -> result.cell().label())
                .containsExactly("no-op on hold, 1,000 timers, ZGC");
        assertThat(load(SampleRuns.sweeps())
                        .workload("request-timeout")
                        .queues("hashed-wheel")
                        .cells())
                .hasSize(18);
    }

    @Test
    void theWinnerIsTheFastestOfTheSlice() {
        Results results = load(SampleRuns.of(
                3,
                SampleRuns.timed("a", 1, 1.0, 1.0, 1.0),
                SampleRuns.timed("b", 1, 2.0, 2.0, 2.0),
                SampleRuns.timed("c", 1, 3.0, 3.0, 3.0)));

        assertThat(results.winners(Precision.EXACT).get(0).queues()).containsExactly("a");
        assertThat(results.queues("b", "c").winners(Precision.EXACT).get(0).queues())
                .containsExactly("b");
    }

    @Test
    void drawsOneWorkloadAndSaysWhenThereAreMore() {
        Results results = load(SampleRuns.quick());

        assertThat(results.workload("hold").costAgainstSize().getWidth()).isEqualTo(Figure.WIDTH);
        assertThatThrownBy(results::costAgainstSize)
                .hasMessageContaining("keepalive under g1, request-timeout under g1");
    }
}
