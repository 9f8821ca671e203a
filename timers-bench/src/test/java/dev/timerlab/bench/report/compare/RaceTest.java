package dev.timerlab.bench.report.compare;

import static dev.timerlab.bench.report.compare.NoisyMachine.timed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.result.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Races with made-up timings. */
class RaceTest {
    private static final String BEFORE = "hashed-wheel[tick=1ms build=before]";
    private static final String AFTER = "hashed-wheel[tick=1ms build=after]";
    private static final Timing TIMING = new Timing(3, 18, 500, 1000, 0.1);
    private static final int TRIALS = Integer.getInteger("trials", 60);

    /** The standard deviation of the logarithm of a JVM's cost. */
    private static final double SCATTER = 0.05;

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({
        "115, 116, 114, true, | **slower** | 100 | 115 | 1.15× |",
        "85, 86, 84, false, | faster | 100 | 85 | 0.85× |",
        "103, 104, 102, false, | same | 100 | 103 | 1.03× |",
        "100, 200, 150, false, | inconclusive | 100 | 144 | 1.44× |"
    })
    void judgesAQueueAgainstItselfInTheOtherBuild(
            double first, double second, double third, boolean regression, String row) {
        RunDiff diff = RunDiff.ofRace(race(List.of(
                timed(BEFORE, 1, List.of(100.0, 100.0, 100.0)), timed(AFTER, 1, List.of(first, second, third)))));

        assertThat(diff.markdown())
                .contains("1 cell: ", "| hashed-wheel\\[tick=1ms\\] | hold | 1 | G1 " + row, "JDK 17.0.15")
                .doesNotContain("Drift");
        assertThat(diff.hasRegression()).isEqualTo(regression);
    }

    @Test
    void aQueueThatFailsInOneBuildIsBrokenOrMended() {
        List<Double> forks = List.of(100.0, 101.0, 102.0);
        CellResult before = timed(BEFORE, 1, forks);
        CellResult after = timed(AFTER, 1, forks);

        assertThat(RunDiff.ofRace(race(List.of(before, after.endedAs(Status.FAILED, ""))))
                        .markdown())
                .contains("## Regression", "1 broken");
        assertThat(RunDiff.ofRace(race(List.of(before.endedAs(Status.TIMEOUT, ""), after)))
                        .markdown())
                .contains("## No regression", "1 mended");
        assertThatThrownBy(() -> RunDiff.ofRace(
                        race(List.of(before.endedAs(Status.FAILED, ""), after.endedAs(Status.FAILED, "")))))
                .hasMessageContaining("nothing to compare");
    }

    @ParameterizedTest
    @CsvSource({"1", "7", "40"})
    void unchangedCodeIsMostlyTheSameAndRarelyARegression(int cells) {
        List<List<ChangeVerdict>> trials = simulate(cells, 1);

        assertThat(trials)
                .filteredOn(trial -> trial.contains(ChangeVerdict.SLOWER))
                .hasSizeLessThanOrEqualTo(TRIALS / 20);
        assertThat(share(trials, ChangeVerdict.SAME)).isGreaterThan(0.8);
    }

    @ParameterizedTest
    @CsvSource({"1", "7", "40"})
    void aSlowdownOfFifteenPercentIsFound(int cells) {
        assertThat(share(simulate(cells, 1.15), ChangeVerdict.SLOWER)).isGreaterThan(0.9);
    }

    private static double share(List<List<ChangeVerdict>> trials, ChangeVerdict verdict) {
        return trials.stream()
                .flatMap(List::stream)
                .mapToInt(found -> found == verdict ? 1 : 0)
                .average()
                .orElseThrow();
    }

    private List<List<ChangeVerdict>> simulate(int cells, double slowdown) {
        return Stream.generate(() -> race(IntStream.rangeClosed(1, cells)
                        .boxed()
                        .flatMap(size -> untilDecided(size, slowdown).stream())
                        .toList()))
                .limit(TRIALS)
                .map(race -> RaceChanges.of(race).stream().map(Change::verdict).toList())
                .toList();
    }

    /** Adds rounds as the runner does: until the pair is decided or its extra forks are spent. */
    private List<CellResult> untilDecided(int size, double slowdown) {
        List<Double> before = new ArrayList<>();
        List<Double> after = new ArrayList<>();
        while (true) {
            before.add(100 * Math.exp(SCATTER * random.nextGaussian()));
            after.add(100 * slowdown * Math.exp(SCATTER * random.nextGaussian()));
            List<CellResult> pair = List.of(timed(BEFORE, size, before), timed(AFTER, size, after));
            int extra = 2 * (before.size() - TIMING.forks());
            Outcome outcome = new Ranking(pair, TIMING, true).outcome(pair.get(1), pair.get(0));
            if (extra >= TIMING.extraForks() || (extra >= 0 && outcome != Outcome.UNDECIDED)) {
                return pair;
            }
        }
    }

    private static Run race(List<CellResult> cells) {
        RunInfo info = SampleRuns.of(3, cells.toArray(CellResult[]::new)).info();
        Plan plan = info.plan();
        List<Group> groups = plan.groups().stream()
                .map(group -> new Group(group.comparison(), group.queues(), List.of(), 60, TIMING))
                .toList();
        Plan raced = new Plan(plan.preset(), plan.method(), 1, plan.subjects(), plan.workloads(), groups, plan.shard());
        return new Run(
                new RunInfo(
                        info.kind(), info.formatVersion(), "", "", info.started(), info.machine(), raced, List.of()),
                cells,
                List.of());
    }
}
