package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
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
                Nanoseconds an operation under G1, by workload and live timers
                                             hold
                subject       resolution    1,000
                radix-wheel   exact            20
                agrona-wheel  524 us        1,500
                netty-heap                timeout
                no-op         harness           2

                hold, 1,000 timers, G1
                  exact:   No winner: only radix-wheel (20 ns) was timed.
                  at 1 ms: radix-wheel is fastest at 20 ns an operation: 75 times as fast as the next, agrona-wheel, which is the best peer.

                Where a timer may be 1 ms late, radix-wheel wins 1 of 1 comparison. The fastest is 75 times as fast as the best peer.
                Timed: 3 of 4 cells; 1 timeout.
                """);
    }

    @Test
    void theRangeOverPeersLeavesOutTies() {
        Comparison other = new Comparison("hold", 10, "g1");
        CellResult radix = SampleRuns.timed("radix-wheel", 1, 20.0, 20.0, 20.0);
        Run run = SampleRuns.of(
                3,
                radix,
                SampleRuns.timed("netty-heap", 1, 60.0, 60.0, 60.0),
                new CellResult(new Cell("radix-wheel", other), Status.OK, "", radix.forks(), radix.passes()),
                new CellResult(
                        new Cell("netty-heap", other), Status.OK, "", List.of(18.0, 22.0, 27.0), radix.passes()));

        assertThat(TerminalReport.text(run))
                .contains(
                        "The fastest is 3.00 times as fast as the best peer in 1 comparison; in 1, a peer wins or ties.");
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
