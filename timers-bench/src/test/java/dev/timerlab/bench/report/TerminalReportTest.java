package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TerminalReportTest {
    @Test
    void givesTheDecisionAndThenTheTable() {
        Run run = SampleRuns.of(
                3,
                SampleRuns.timed("no-op", 1, 2.0, 2.0, 2.0),
                SampleRuns.timed("radix-wheel", 1, 20.0, 20.0, 20.0),
                SampleRuns.timed("jdk-treemap", 1, 50.0, 50.0, 50.0),
                SampleRuns.timed("radix-wheel[tick=2ms]", 1 << 20, 100.0, 100.0, 100.0),
                SampleRuns.timed("agrona-wheel", 1 << 19, 1500.0, 1500.0, 1500.0),
                SampleRuns.ended("netty-heap", Status.TIMEOUT, "over 60 s"));

        assertThat(TerminalReport.text(run)).isEqualTo("""
                Exact timers: Use radix-wheel, the default queue.
                    TimerQueues.create()
                    It is 2.50 times as fast as the best exact peer. It loses none of 1 comparison.

                Timers that may be a millisecond late: This run speaks against radix-wheel[tick=2ms], the default
                queue with a tick of 1.05 ms.
                    TimerQueues.create(Duration.ofMillis(2))
                    It is only 0.50 times as fast as the best peer of any kind. It loses 1 of 1 comparison. The loss
                    is on hold at 1,000 timers (0.50x, to jdk-treemap).

                Nanoseconds per operation, by workload and live timers (G1, JDK 17.0.15)
                                                      hold
                subject                resolution    1,000
                radix-wheel            exact            20
                radix-wheel[tick=2ms]  1.05 ms         100
                jdk-treemap            exact            50
                agrona-wheel           524 us        1,500
                netty-heap                         timeout
                no-op                  floor             2

                The floor, no-op, is the harness with no queue in it. It takes 10% of radix-wheel's time, and no
                queue can save that part.
                This run timed 5 of 6 cells (1 timeout).
                """);
    }

    @Test
    void givesTheSpeedupsWhereTheCostsDoNotFit() {
        assertThat(TerminalReport.text(SampleRuns.full()))
                .contains("\nHow many times as fast radix-wheel is (G1, JDK 17.0.15)")
                .containsPattern("\nkeepalive +1,000,000 +netty-heap +[\\d.]+x +agrona-wheel +[\\d.]+x\n")
                .contains("The report has 36 more comparisons.");
    }

    static Stream<Named<Run>> runs() {
        return Stream.of(
                Named.of("quick", SampleRuns.quick()),
                Named.of("full", SampleRuns.full()),
                Named.of("study", SampleRuns.study()),
                Named.of("with a tick", RecommendationTest.withTick()),
                Named.of("sweeps", SampleRuns.sweeps()),
                Named.of("awkward", SampleRuns.awkward()),
                Named.of("nothing finished", SampleRuns.nothingFinished()),
                Named.of(
                        "many long names",
                        SampleRuns.of(
                                3,
                                IntStream.range(0, 60)
                                        .mapToObj(i -> SampleRuns.timed(
                                                "com." + "Long".repeat(30) + i, 1, 1.0 + i, 1.0 + i, 1.0 + i))
                                        .toArray(CellResult[]::new))),
                Named.of("the stored matrix", new RunFolder(Path.of("../reports/matrix")).read()),
                Named.of("the stored latency run", new RunFolder(Path.of("../reports/latency")).read()));
    }

    @ParameterizedTest
    @MethodSource("runs")
    void fitsOneScreen(Run run) {
        assertThat(TerminalReport.text(run).lines()).hasSizeBetween(5, 40).allMatch(line -> line.length() <= 100);
    }

    @Test
    void namesNoWinnerFromOneFork() {
        assertThat(TerminalReport.text(SampleRuns.smoke()))
                .containsIgnoringWhitespaces("no winner is named")
                .doesNotContain("fastest", "wins");
    }

    @Test
    void saysThatARunIsNotFinished() {
        assertThat(TerminalReport.text(SampleRuns.nothingFinished()))
                .endsWith("The run is not finished. This run timed 0 of 63 cells (63 pending).\n");
    }
}
