package dev.timerlab.bench.report.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunDiffTest {
    private static final Tolerance USUAL = new Tolerance(0.1, 0.3);

    /** Its intervals are about 2% wide. */
    private static final Run TIGHT = SampleRuns.edited(
            SampleRuns.quick(), result -> SampleRuns.ok(result.cell(), List.of(99.6, 100.0, 100.4), result.passes()));

    private static Run scaled(Run run, String cells, double factor) {
        return SampleRuns.edited(
                run, result -> result.cell().label().matches(cells) ? SampleRuns.scaled(result, factor) : result);
    }

    private static Run only(Run run, String cells) {
        return SampleRuns.of(
                3,
                run.cells().stream()
                        .filter(result -> result.cell().label().matches(cells))
                        .toArray(CellResult[]::new));
    }

    private static Run stored(String name) throws URISyntaxException {
        return new RunFolder(
                        Path.of(RunDiffTest.class.getResource("/runs/" + name).toURI()))
                .read();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
   none                    | 1    | false | 63 same
   .*                      | 1.05 | false | 63 same
   .*                      | 1.25 | false | 63 same
   .*                      | 1.5  | true  | 63 slower
   .*                      | 0.5  | false | 63 faster
   radix.*                 | 1.2  | true  | 7 slower and 56 same
   radix.*                 | 0.5  | false | 7 faster and 56 same
   netty.*                 | 2    | true  | 7 slower and 56 same
   netty.*                 | 0.5  | false | 7 faster and 56 same
   skip-list on nginx.*    | 1.5  | true  | 1 slower and 62 same
   .* on nginx.*           | 2    | false | 9 inconclusive and 54 same
   """)
    void callsEachCell(String cells, double factor, boolean regression, String tally) {
        RunDiff diff = RunDiff.of(TIGHT, scaled(TIGHT, cells, factor), USUAL);

        assertThat(diff.markdown()).contains("63 cells: " + tally + ".");
        assertThat(diff.hasRegression()).isEqualTo(regression);
    }

    @Test
    void theThresholdAndTheDriftDecideWhatCounts() {
        assertThat(RunDiff.of(TIGHT, scaled(TIGHT, "radix.*", 1.2), new Tolerance(0.25, 0.3))
                        .markdown())
                .contains("63 same");
        assertThat(RunDiff.of(TIGHT, scaled(TIGHT, ".*", 1.25), new Tolerance(0.1, 0.05))
                        .markdown())
                .contains("63 slower");
    }

    @Test
    void oneCellOfFourIsNotMistakenForScatter() {
        Run small = only(TIGHT, "(radix|netty).* on hold.*");

        assertThat(RunDiff.of(small, scaled(small, "radix.*100,000.*", 1.5), USUAL)
                        .markdown())
                .contains("1 slower and 3 same");
    }

    @Test
    void anOverloadedMachineIsNoRegressionHoweverSlow() {
        Run overloaded = SampleRuns.edited(TIGHT, result -> {
            double cost = 100 * (10 + 2 * result.cell().comparison().workload().length());
            return SampleRuns.ok(result.cell(), List.of(cost / 1.5, cost, cost * 1.5), result.passes());
        });

        assertThat(RunDiff.of(TIGHT, overloaded, USUAL).markdown()).contains("63 inconclusive", "run both again");
    }

    @Test
    void oneForkOfOneCellCountsOnlyIfGross() {
        Run smoke = SampleRuns.smoke();

        assertThat(RunDiff.of(smoke, scaled(smoke, "radix-wheel on keep.*", 2), USUAL)
                        .hasRegression())
                .isFalse();
        assertThat(RunDiff.of(smoke, scaled(smoke, "radix-wheel on keep.*", 100), USUAL)
                        .hasRegression())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "radix-wheel, FAILED, true",
        "radix-wheel, TIMEOUT, true",
        "netty-heap, FAILED, true",
        "netty-heap, TIMEOUT, false",
        "radix-wheel, PENDING, false"
    })
    void aCellThatWasOkAndNowFailsIsARegression(String queue, Status status, boolean regression) {
        Run after = SampleRuns.edited(
                TIGHT, result -> result.cell().queue().equals(queue) ? result.endedAs(status, "") : result);

        assertThat(RunDiff.of(TIGHT, after, USUAL).hasRegression()).isEqualTo(regression);
        assertThat(RunDiff.of(after, TIGHT, USUAL).hasRegression()).isFalse();
    }

    @Test
    void pointsOutAnotherMachineAndCellsInOnlyOneRun() {
        assertThat(RunDiff.of(TIGHT, SampleRuns.shard(TIGHT, 1, 2), USUAL).markdown())
                .contains(
                        "The runs differ in machine,",
                        "| machine | Example CPU, 2 cores, 8.0 GiB | CPU 1, 2 cores, 8.0 GiB |",
                        "| before | keepalive, 100,000 timers, G1 | red-black-tree, ");
    }

    @Test
    void aQueueIsJudgedByItsRatioToThePeersBesideIt() {
        Run drifted = scaled(TIGHT, ".*", 0.8);

        assertThat(RunDiff.of(TIGHT, scaled(drifted, "radix.*", 1.5), USUAL).markdown())
                .contains(
                        "7 slower and 56 same",
                        "| **slower** | 100 | 120 | 1.20× | 0.80× | 1.50× |",
                        "The peers moved to 0.80×");
    }

    @Test
    void aLonePeerIsNotCalledSlowerBecauseTheQueueBesideItBecameFaster() {
        Run pair = only(TIGHT, "(radix|netty).*");

        assertThat(RunDiff.of(pair, scaled(scaled(pair, "radix.*", 0.5), ".*", 1.08), USUAL)
                        .markdown())
                .contains("7 faster and 7 inconclusive");
    }

    @ParameterizedTest
    @CsvSource({"1.5", "2"})
    void aQueueThatIsSlowerInAllItsCellsIsFoundDespiteNoiseOrASingleFork(double factor) {
        Run noisy = SampleRuns.quick();
        Run single = SampleRuns.of(
                1,
                SampleRuns.edited(
                                noisy,
                                result -> SampleRuns.ok(
                                        result.cell(), result.values().subList(0, 1), result.passes()))
                        .cells()
                        .stream()
                        .filter(result ->
                                result.cell().label().matches("(radix|netty|agrona).* on (hold|keep|nginx).*, 1,000.*"))
                        .toArray(CellResult[]::new));

        assertThat(RunDiff.of(noisy, scaled(noisy, "radix.*", factor), USUAL).markdown())
                .contains("7 slower and 56 same");
        assertThat(RunDiff.of(single, scaled(single, "radix.*", factor), USUAL).markdown())
                .contains("3 slower and 6 same");
    }

    @Test
    void anIntervalThatAnEditWidenedIsHonoured() {
        Run vague = SampleRuns.edited(
                TIGHT,
                result -> result.name().equals("radix-wheel")
                        ? new CellResult(
                                result.cell(),
                                result.headline(),
                                Status.OK,
                                "",
                                result.forks(),
                                result.passes(),
                                new Estimate(130, 30, 560, true),
                                result.profile())
                        : result);

        assertThat(RunDiff.of(TIGHT, vague, USUAL).markdown()).contains("7 inconclusive and 56 same");
    }

    @Test
    void aRunInFormatOneIsComparedOnlyWithItsLike() throws URISyntaxException {
        Run old = stored("format-1");

        assertThat(RunDiff.of(old, old, USUAL).hasRegression()).isFalse();
        assertThat(RunDiff.of(old, scaled(old, "(?s)radix.*", 2), USUAL).hasRegression())
                .isTrue();
        assertThatThrownBy(() -> RunDiff.of(old, TIGHT, USUAL))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("different methods");
    }

    @Test
    void refusesLatencyRuns() throws URISyntaxException {
        Run latency = stored("latency-format-1");

        assertThatThrownBy(() -> RunDiff.of(latency, latency, USUAL))
                .hasMessageContaining("cannot compare latency runs");
        assertThatThrownBy(() -> RunDiff.of(TIGHT, latency, USUAL))
                .hasMessageContaining("a matrix run with a latency run");
    }

    @Test
    void refusesRunsWithNothingInCommon() {
        assertThatThrownBy(() -> RunDiff.of(TIGHT, SampleRuns.nothingFinished(), USUAL))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no finished cell in common");
    }
}
