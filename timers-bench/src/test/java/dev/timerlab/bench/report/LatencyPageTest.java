package dev.timerlab.bench.report;

import static dev.timerlab.bench.result.LatencyRuns.edited;
import static dev.timerlab.bench.result.LatencyRuns.empty;
import static dev.timerlab.bench.result.LatencyRuns.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.LatencyRuns;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LatencyPageTest {
    @TempDir
    Path dir;

    /** The peer's forks drift by a factor of four, which pairing the rounds must cancel. */
    private static Run duel(String scenario, String ours, String peer, double a, double b, double c) {
        return with(with(empty(scenario, 3, ours, peer), ours, 100 * a, 200 * b, 400 * c), peer, 100, 200, 400);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            rpc-other,    timer-scheduler, 4,   4.1,  3.9,  4.00× | 3.76 to 4.26 | faster
            rpc-other,    timer-scheduler, 1,   1.5,  2.25, 1.50× | 0.55 to 4.11 | undecided
            lateness-own, loop-timerfd,    0.2, 0.2,  0.2,  5.00× | 5.00 to 5.00 | faster
            lateness-own, loop-park,       1,   1,    1,    1.00× | 1.00 to 1.00 | equivalent
            lateness-own, loop-park,       2,   2,    2,    **0.50×** | 0.50 to 0.50 | slower
            """)
    void showsOurRatioToAPeerWithItsInterval(String scenario, String ours, double a, double b, double c, String ratio) {
        assertThat(Report.page(duel(scenario, ours, "jdk-executor", a, b, c)).markdown())
                .contains("| " + ours + " | jdk-executor | " + scenario + " | G1 | " + ratio + " |");
    }

    @Test
    void opensWithHowTheServiceStandsAndToWhomItLoses() {
        assertThat(Report.page(duel("rpc-other", "timer-scheduler", "jdk-executor", 0.5, 0.5, 0.5))
                        .sections()
                        .get(0)
                        .paragraphs()
                        .get(0))
                .contains(
                        "timer-scheduler is behind the peers",
                        "On rpc-other, it loses to jdk-executor, by a factor of 2.00.");
        assertThat(Report.page(duel("rpc-other", "timer-scheduler", "jdk-executor", 2, 2, 2))
                        .markdown())
                .contains("timer-scheduler is ahead of the peers", "| timer-scheduler | 400 | 2,500,000 |");
    }

    @Test
    void lessCpuPerTimerIsAheadInFiring() {
        assertThat(Report.page(duel("fire-now", "netty-timer", "hashed-wheel-timer-1ms", 2, 2, 2))
                        .markdown())
                .contains(
                        "In the CPU time of timers that fire, netty-timer is behind the peers",
                        "| netty-timer | hashed-wheel-timer-1ms | fire-now | G1 | **0.50×** |");
    }

    @Test
    void explainsTheFloorAndCallersThatShareCores() {
        Run four = with(with(empty("short-four", 1, "netty-timer", "floor"), "netty-timer", 5), "floor", 9);
        assertThat(Report.page(four).markdown()).contains("floor is not a timer", "cores for the 4 callers");
        assertThat(Report.page(duel("short-other", "netty-timer", "jdk-executor", 1, 1, 1))
                        .markdown())
                .doesNotContain("floor is not a timer", "callers and the timer's own thread");
    }

    @Test
    void drawsLatenessByPercentile() {
        Run run = SampleRuns.edited(
                empty("lateness-own", 1, "loop-park"),
                cell -> cell.withFork(new Fork(Map.of(Metric.P50_NS, 7e4, Metric.P99_NS, 2e5, Metric.MAX_NS, 3e6)), 1));
        assertThat(Report.page(run).figures().get(0).inlineSvg())
                .contains(">99.9th<", "loop-park: 70 µs", "loop-park: 200 µs", "loop-park: 3 ms");
    }

    @Test
    void theWorstIsThatOfAnyForkAndOnlyTheMedianIsDrawnWithAnInterval() {
        Run run = SampleRuns.edited(
                empty("lateness-own", 2, "loop-park"),
                cell -> cell.withFork(new Fork(Map.of(Metric.P50_NS, 7e4, Metric.P99_NS, 1e5, Metric.MAX_NS, 1e5)), 2)
                        .withFork(new Fork(Map.of(Metric.P50_NS, 8e4, Metric.P99_NS, 4e5, Metric.MAX_NS, 9e6)), 2));
        assertThat(Report.page(run).figures().get(0).inlineSvg())
                .contains("loop-park: 74.8 µs (", "loop-park: 200 µs<", "loop-park: 9 ms<");
        assertThat(Report.page(run).markdown()).contains("| 200 µs | 9 ms |");
    }

    @Test
    void theOpeningChartExplainsOnlyItsOwnScenariosAndKeepsTheSubjectsMarker() {
        Run run = duel("rpc-other", "timer-scheduler", "jdk-executor", 2, 2, 2);
        Figure chart = Report.page(run).figures().get(0);

        assertThat(String.join(" ", chart.notes())).contains("by its rate").doesNotContain("Firing", "medians");
        assertThat(chart.inlineSvg())
                .contains(
                        ComparisonResult.of(run).get(0).look("timer-scheduler").svg());
    }

    @Test
    void whoeverWinsIsNamedWithTheMargin() {
        assertThat(answer(duel("rpc-own", "timer-scheduler", "jdk-executor", 0.5, 0.5, 0.5)))
                .isEqualTo(
                        "jdk-executor, a peer, is fastest at 200 pairs per second: 2.00 times as fast as the next, timer-scheduler.");
        assertThat(answer(duel("lateness-own", "loop-park", "jdk-executor", 0.5, 0.5, 0.5)))
                .startsWith("loop-park is fastest at a median of 100 ns: 2.00 times");
    }

    @Test
    void aDifferenceWithinTheNoiseIsUndecided() {
        assertThat(answer(duel("rpc-own", "timer-scheduler", "jdk-executor", 0.9, 1.5, 1.2)))
                .startsWith("Undecided: timer-scheduler")
                .contains("ratio 1.17, 95% interval");
    }

    @Test
    void twoForksGiveARatioButNoWinner() {
        Run run = empty("rpc-own", 2, "timer-scheduler", "jdk-executor");
        assertThat(TerminalReport.text(with(with(run, "timer-scheduler", 9, 9), "jdk-executor", 1, 1)))
                .containsIgnoringWhitespaces(
                        "timer-scheduler is 9.00 times as fast as the best peer.", "no winner is named")
                .doesNotContain("ahead");
    }

    @Test
    void anUnfinishedRunSaysSo() {
        Run run = with(empty("rpc-own", 3, "timer-scheduler", "jdk-executor"), "timer-scheduler", 1, 2, 3);
        assertThat(Report.page(run).markdown())
                .contains("No winner: the comparison is not finished.", "This run timed 1 of 2 cells (1 pending).");
        assertThat(MissingCells.text(run)).endsWith("  rpc-own: jdk-executor\n");
    }

    @Test
    void aSubjectThatKeepsCancelledTimeoutsIsShownButCannotWin() {
        Run run = edited(
                with(empty("rpc-own", 1, "netty-timer", "jdk-executor-default"), "netty-timer", 5),
                "jdk-executor-default",
                cell -> cell.withFork(new Fork(Map.of(Metric.PAIRS_PER_S, 77.0, Metric.HOARDED, 9.0)), 1));
        assertThat(Report.page(run).markdown())
                .contains("only netty-timer", "| jdk-executor-default | not sustained | 77 |");
    }

    @Test
    void idleTimersAreDescribedByTheirWakeups() {
        Run run = empty("idle", 1, "loop-park", "sleep-poll");
        assertThat(answer(with(with(run, "loop-park", 0), "sleep-poll", 0.02)))
                .isEqualTo("This system does not count wake-ups. The timers' threads used at most 2% of a core.");
        assertThat(answer(SampleRuns.edited(
                        run,
                        cell -> cell.withFork(
                                new Fork(Map.of(
                                        Metric.TIMER_CPU,
                                        0.0,
                                        Metric.TIMER_WAKEUPS_PER_S,
                                        cell.name().equals("loop-park") ? 0.0 : 900.0)),
                                1))))
                .isEqualTo("loop-park never woke. Wake-ups per second: sleep-poll (900).");
    }

    @Test
    void aCellWithNoFiguresIsShownWithItsCauseAsText() throws IOException {
        Run run = edited(
                with(empty("rpc-own", 1, "netty-timer", "kafka-timer"), "netty-timer", 5),
                "kafka-timer",
                cell -> cell.endedAs(Status.OUT_OF_MEMORY, "a <b>heap</b>"));
        assertThat(Files.readString(Report.write(run, dir, false)))
                .contains("out-of-memory", "a &lt;b&gt;heap")
                .doesNotContain("<b>heap");
        assertThat(TerminalReport.text(run)).containsIgnoringWhitespaces("kafka-timer out-of-memory");
    }

    @Test
    void theStoredRunGivesTheSameBytesAnywhere() throws IOException {
        Run run = new RunFolder(LatencyRuns.copyOfStored(dir.resolve("run"))).read();
        assertThat(Report.write(run, dir, false))
                .hasSameBinaryContentAs(Report.write(run, dir.resolve("elsewhere"), false));
        assertThat(dir.resolve("report.md"))
                .content()
                .contains("timer slack of 50 µs", "## Against the peers", "unavailable")
                .doesNotContain("not comparable");
        assertThat(dir.resolve("charts/rpc-other_figures.png")).isNotEmptyFile();
    }

    private static String answer(Run run) {
        return LatencyPage.answer(ComparisonResult.of(run).get(0));
    }
}
