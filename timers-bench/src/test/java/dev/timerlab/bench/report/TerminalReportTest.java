package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TerminalReportTest {
    @Test
    void givesTheTableAndThenTheAnswers() {
        Run run = SampleRuns.of(
                3,
                SampleRuns.timed("no-op", 1, 2.0, 2.0, 2.0),
                SampleRuns.timed("radix-wheel", 1, 20.0, 20.0, 20.0),
                SampleRuns.timed("agrona-wheel", 1 << 19, 1500.0, 1500.0, 1500.0),
                SampleRuns.ended("netty-heap", Status.TIMEOUT, "over 60 s"));

        assertThat(TerminalReport.text(run)).isEqualTo("""
                Nanoseconds per operation, by workload and live timers (G1, JDK 17.0.15)
                                             hold
                subject       resolution    1,000
                radix-wheel   exact            20
                agrona-wheel  524 us        1,500
                netty-heap                timeout
                no-op         harness           2

                hold, 1,000 timers, G1, JDK 17.0.15
                  exact:   No winner: only radix-wheel (20 ns) can be ranked.
                  at 1 ms: radix-wheel is fastest at 20 ns per operation: 75 times as fast as the next, agrona-wheel, which is
                           the best peer.

                Where a timer may be 1 ms late, radix-wheel is fastest in 1 of 1 comparison. Compared with the best peer, the
                best subject that is not a peer is faster in 1 (75 times as fast).
                Timed: 3 of 4 cells; 1 timeout.
                """);
    }

    @Test
    void talliesThreeOutcomesAndQuotesOnlyClearLeads() {
        List<CellResult> cells = new ArrayList<>();
        List<List<Double>> peers =
                List.of(List.of(60.0, 60.0, 60.0), List.of(20.2, 20.2, 20.2), List.of(18.0, 30.0, 50.0));
        for (List<Double> peer : peers) {
            Comparison comparison = new Comparison("hold", 10 + cells.size(), "g1");
            CellResult radix = SampleRuns.timed("radix-wheel", 1, 20.0, 20.0, 20.0);
            cells.add(SampleRuns.ok(new Cell("radix-wheel", comparison), radix.values(), radix.passes()));
            cells.add(SampleRuns.ok(new Cell("netty-heap", comparison), peer, radix.passes()));
        }
        assertThat(TerminalReport.text(SampleRuns.of(3, cells.toArray(CellResult[]::new))))
                .containsIgnoringWhitespaces(
                        "Among exact queues, radix-wheel is fastest in 1 of 3 comparisons; the leaders are"
                                + " equivalent in 1; the lead is undecided in 1. Compared with the best peer, the best subject that is not a peer is"
                                + " faster in 1 (3.00 times as fast), equivalent in 1 and undecided in 1.");
    }

    @Test
    void namesNoWinnerFromOneFork() {
        assertThat(TerminalReport.text(SampleRuns.smoke()))
                .contains("no winner is named")
                .doesNotContain("fastest", "wins");
    }

    @Test
    void saysThatARunIsNotFinished() {
        assertThat(TerminalReport.text(SampleRuns.nothingFinished()))
                .endsWith("The run is not finished. Timed: 0 of 63 cells; 63 pending.\n");
    }
}
