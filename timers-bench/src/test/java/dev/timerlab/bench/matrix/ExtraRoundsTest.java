package dev.timerlab.bench.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where extra forks go, and what the verdicts are then worth on a simulated noisy machine. */
class ExtraRoundsTest {
    private static final List<String> SUBJECTS = List.of("radix-wheel", "binary-heap", "skip-list");

    @TempDir
    Path dir;

    @Test
    void onlyAnUndecidedPairGetsExtraForksAndASlowSpellInThemMovesNoRatio() {
        ScriptedSuite suite = ScriptedSuite.of(request(SUBJECTS));
        suite.cost = (subject, round) -> (round < 4 ? 1 : 3)
                * switch (subject) {
                    case "skip-list" -> 200;
                    case "binary-heap" -> round % 2 == 0 ? 110 : 91;
                    default -> 100;
                };
        List<CellResult> cells = suite.run(dir, false).cells();

        assertThat(cells.get(0).forks())
                .hasSizeGreaterThan(4)
                .hasSameSizeAs(cells.get(1).forks());
        assertThat(cells.get(2).forks()).hasSize(4);
        assertThat(cells.get(2).over(cells.get(0)).value()).isCloseTo(2, within(0.05));
        assertThat(cells.get(0).forks().get(4).slices()).containsExactly(300.0);
    }

    @Test
    void aGivenNumberOfForksIsExact() {
        ScriptedSuite suite = ScriptedSuite.of(request(SUBJECTS).forks(5));
        suite.cost = (subject, round) -> 100.0 + 20 * ((subject.length() + round) % 2);

        assertThat(suite.run(dir, false).cells())
                .allMatch(result -> result.forks().size() == 5);
    }

    @Test
    void aResumedRunGoesOnWithItsExtraRounds() {
        ScriptedSuite whole = ScriptedSuite.of(request(SUBJECTS));
        ScriptedSuite killed = ScriptedSuite.of(request(SUBJECTS));
        whole.cost = (subject, round) -> 100.0 + 30 * ((subject.charAt(0) + round) % 3);
        killed.cost = whole.cost;
        killed.killedAt = 6;
        assertThatThrownBy(() -> killed.run(dir.resolve("killed"), false)).isInstanceOf(CancellationException.class);
        killed.killedAt = -1;

        assertThat(killed.run(dir.resolve("killed"), true).cells())
                .isEqualTo(whole.run(dir.resolve("whole"), false).cells());
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 0.05", "1.25, 0.9, 1"})
    void despiteRepeatedLooksAWinnerIsNamedOnlyWhereThereIsAGap(double gap, double leastShare, double mostShare) {
        Plan plan = Planner.plan(request(SUBJECTS.subList(0, 2))).plan();
        Random random = new Random(1);
        int trials = 1_000;
        long winners = IntStream.range(0, trials)
                .filter(trial ->
                        Ranking.of(plan, simulate(plan, gap, random)).verdict().orElseThrow() == Outcome.FASTER)
                .count();

        assertThat((double) winners / trials).isBetween(leastShare, mostShare);
    }

    /** Each fork is off by about 7%, and each round by about 20%. The second subject is slower by the gap. */
    private static List<CellResult> simulate(Plan plan, double gap, Random random) {
        List<CellResult> cells = plan.cells().stream().map(SampleRuns::pending).toList();
        while (cells.get(0).status() == Status.PENDING
                || !ExtraRounds.next(plan, cells).isEmpty()) {
            double machine = 100 * Math.exp(0.2 * random.nextGaussian());
            cells = List.of(
                    cells.get(0).withFork(SampleRuns.fork(machine * Math.exp(0.07 * random.nextGaussian())), 4),
                    cells.get(1).withFork(SampleRuns.fork(gap * machine * Math.exp(0.07 * random.nextGaussian())), 4));
        }
        return cells;
    }

    private static Request request(List<String> subjects) {
        return Request.preset("quick")
                .queues(subjects.toArray(String[]::new))
                .workloads("hold")
                .sizes(1_000);
    }
}
