package dev.timerlab.bench.report.latency;

import static dev.timerlab.bench.latency.result.LatencyRuns.empty;
import static dev.timerlab.bench.latency.result.LatencyRuns.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.latency.result.Ending;
import dev.timerlab.bench.latency.result.Fork;
import dev.timerlab.bench.latency.result.LatencyFolder;
import dev.timerlab.bench.latency.result.LatencyRun;
import dev.timerlab.bench.latency.result.LatencyRuns;
import dev.timerlab.bench.latency.result.Metric;
import dev.timerlab.bench.latency.result.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LatencyReportTest {
    @TempDir
    Path dir;

    /** The peer's forks drift by a factor of four, which pairing the rounds must cancel. */
    private static LatencyRun duel(String scenario, String ours, String peer, double a, double b, double c) {
        return with(with(empty(scenario, 3, ours, peer), ours, 100 * a, 200 * b, 400 * c), peer, 100, 200, 400);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rpc-other    | timer-scheduler | jdk-executor   | 4    | 4.1  | 3.9  | met
            rpc-other    | timer-scheduler | jdk-executor   | 2    | 2.1  | 1.9  | missed
            rpc-other    | timer-scheduler | jdk-executor   | 2.5  | 3.5  | 4.5  | too close to call
            oldest-four  | timer-scheduler | fork-join-pool | 1.2  | 1.21 | 1.19 | met
            oldest-four  | timer-scheduler | fork-join-pool | 0.9  | 1.3  | 1.1  | not met in a tie
            lateness-own | loop-timerfd    | jdk-executor   | 0.2  | 0.21 | 0.19 | met
            lateness-own | loop-timerfd    | jdk-executor   | 0.5  | 0.51 | 0.49 | missed
            lateness-own | loop-park       | jdk-executor   | 0.9  | 1.1  | 1.05 | met, as a tie
            lateness-own | loop-park       | jdk-executor   | 1.2  | 1.21 | 1.19 | missed
            """)
    void aTargetIsJudgedByItsWholeInterval(
            String scenario, String ours, String peer, double a, double b, double c, String verdict) {
        assertThat(Target.checks(Contest.of(duel(scenario, ours, peer, a, b, c))))
                .extracting(Target.Check::verdict)
                .containsExactly(verdict);
    }

    @Test
    void whoeverWinsIsNamedWithTheMargin() {
        assertThat(answer(duel("rpc-own", "timer-scheduler", "jdk-executor", 0.5, 0.5, 0.5)))
                .isEqualTo("jdk-executor (200 pairs a second) is best, 2.00 times as fast as the next,"
                        + " timer-scheduler (100 pairs a second).");
        assertThat(answer(duel("lateness-own", "loop-park", "jdk-executor", 0.5, 0.5, 0.5)))
                .startsWith("loop-park (median 100 ns) is best, 2.00 times");
    }

    @Test
    void aDifferenceWithinTheNoiseIsATie() {
        assertThat(answer(duel("rpc-own", "timer-scheduler", "jdk-executor", 0.9, 1.5, 1.2)))
                .startsWith("A tie between timer-scheduler");
    }

    @Test
    void twoForksNameNoWinnerAndJudgeNoTarget() {
        LatencyRun run = empty("rpc-own", 2, "timer-scheduler", "jdk-executor");
        assertThat(LatencyReport.summary(with(with(run, "timer-scheduler", 9, 9), "jdk-executor", 1, 1)))
                .contains("No winner: too few forks", "a lead of 9.00x", "too few forks to judge");
    }

    @Test
    void anUnfinishedRunSaysSo() {
        LatencyRun run = with(empty("rpc-own", 3, "timer-scheduler", "jdk-executor"), "timer-scheduler", 1, 2, 3);
        assertThat(new Outline(run).page().markdown())
                .contains("No winner: the comparison is not finished.", "1 of 2 cells lack forks")
                .contains("not measured: jdk-executor pending");
    }

    @Test
    void aSubjectThatHoardsIsShownButCannotWin() {
        LatencyRun run = with(empty("rpc-own", 1, "netty-timer", "jdk-executor-default"), "netty-timer", 5)
                .with(new Fork(
                        Scenario.RPC_OWN,
                        "jdk-executor-default",
                        1,
                        Ending.OK,
                        "",
                        Map.of(Metric.PAIRS_PER_S, 77.0, Metric.HOARDED, 9.0)));
        assertThat(new Outline(run).page().markdown())
                .contains("only netty-timer", "| jdk-executor-default | not sustained | 77 |");
    }

    @Test
    void aCellWithNoFiguresIsShownWithItsCauseAsText() throws IOException {
        LatencyRun run = with(empty("rpc-own", 1, "netty-timer", "kafka-timer"), "netty-timer", 5)
                .with(new Fork(Scenario.RPC_OWN, "kafka-timer", 1, Ending.OUT_OF_MEMORY, "a <b>heap</b>", Map.of()));
        assertThat(Files.readString(LatencyReport.write(run, dir, false)))
                .contains("out-of-memory", "a &lt;b&gt;heap")
                .doesNotContain("<b>heap");
    }

    @Test
    void theStoredRunRebuildsToTheSameBytesAnywhere() throws IOException {
        Path run = LatencyRuns.copyOfStored(dir.resolve("run"));
        assertThat(LatencyReport.recognises(run)).isTrue();
        assertThat(LatencyReport.rebuild(run, run, false))
                .hasSameBinaryContentAs(LatencyReport.rebuild(run, dir.resolve("elsewhere"), false));
        assertThat(run.resolve("report.md")).content().contains("timer slack of 50 µs", "## Targets", "unavailable");
        assertThat(run.resolve("charts/rpc-other_figures.png")).isNotEmptyFile();
    }

    @Test
    void aReportElsewhereComesWithItsRunAndLeavesTheInputAlone() throws IOException {
        Path run = LatencyRuns.copyOfStored(dir.resolve("run"));
        String edited = Files.readString(run.resolve(LatencyFolder.FORKS)).replace("\n", "\r\n");
        Files.writeString(run.resolve(LatencyFolder.FORKS), edited);

        LatencyReport.rebuild(run, dir.resolve("elsewhere"), false);
        LatencyReport.rebuild(run, run, false);

        assertThat(new LatencyFolder(dir.resolve("elsewhere")).read()).isEqualTo(new LatencyFolder(run).read());
        assertThat(Files.readString(run.resolve(LatencyFolder.FORKS))).isEqualTo(edited);
    }

    @Test
    void aReportReplacesNoOtherRunAndNoOtherPage() throws IOException {
        Path run = LatencyRuns.copyOfStored(dir.resolve("run"));
        Path matrix = Path.of("src/test/resources/runs/format-1");
        assertThat(LatencyReport.recognises(matrix)).isFalse();

        new LatencyFolder(dir.resolve("other")).write(empty("idle", 1, "loop-park"));
        assertThatThrownBy(() -> LatencyReport.rebuild(run, dir.resolve("other"), false))
                .hasMessageContaining("holds a different run");

        Path stray = Files.createDirectory(dir.resolve("stray"));
        Files.writeString(stray.resolve(LatencyFolder.FORKS), "mine");
        assertThatThrownBy(() -> LatencyReport.rebuild(run, stray, false)).hasMessageContaining("another folder");
        assertThat(stray.resolve(LatencyFolder.FORKS)).hasContent("mine");

        Files.writeString(dir.resolve("index.html"), "mine");
        assertThatThrownBy(() -> LatencyReport.rebuild(run, dir, false)).hasMessageContaining("another index.html");
        assertThat(dir.resolve("index.html")).hasContent("mine");
    }

    private static String answer(LatencyRun run) {
        return Contest.of(run).get(0).answer();
    }
}
