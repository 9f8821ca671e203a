package dev.timerlab.bench.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Merge;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleSupplier;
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
        suite.cost = (subject, round) -> (round < 3 ? 1 : 3)
                * switch (subject) {
                    case "skip-list" -> 150;
                    case "binary-heap" -> round % 2 == 0 ? 110 : 91;
                    default -> 100;
                };
        List<CellResult> cells = suite.run(dir, false).cells();

        assertThat(cells.get(0).forks())
                .hasSizeGreaterThan(3)
                .hasSameSizeAs(cells.get(1).forks());
        assertThat(cells.get(2).forks()).hasSize(3);
        assertThat(cells.get(2).over(cells.get(0)).value()).isCloseTo(1.5, within(0.05));
        assertThat(cells.get(0).forks().get(4).slices()).containsExactly(300.0);
    }

    @Test
    void theHeadlinePairIsSettledThoughAnotherQueueIsCheaperAndThoseFarBehindGetOneFork() {
        ScriptedSuite suite = ScriptedSuite.of(
                request(List.of("radix-wheel", "netty-heap", "four-ary-heap", "jdk-treemap", "skip-list", "no-op")));
        suite.cost = (subject, round) -> switch (subject) {
            case "four-ary-heap" -> 30;
            case "netty-heap" -> round % 2 == 0 ? 108 : 93;
            case "jdk-treemap", "skip-list" -> 300;
            case "no-op" -> 10;
            default -> 100;
        };

        Run run = suite.run(dir, false);

        List<CellResult> cells = run.cells();
        assertThat(cells).allMatch(result -> result.status() == Status.OK);
        assertThat(cells.subList(2, 6))
                .extracting(result -> result.forks().size())
                .containsExactly(3, 1, 1, 1);
        assertThat(cells.get(0).over(cells.get(1)).logRadius()).isLessThanOrEqualTo(Math.log(1.05));
        assertThat(Ranking.of(run.info().plan(), cells).leaders()).containsExactly(cells.get(2));
        assertThat(new RunFolder(dir).read().cells())
                .extracting(CellResult::values)
                .isEqualTo(cells.stream().map(CellResult::values).toList());
    }

    @Test
    void theBestPeerKeepsItsForksHoweverFarBehindItIs() {
        ScriptedSuite suite = ScriptedSuite.of(request(List.of("radix-wheel", "netty-heap", "jdk-treemap")));
        suite.cost = (subject, round) -> subject.equals("radix-wheel") ? 10 : subject.equals("netty-heap") ? 100 : 300;

        assertThat(suite.run(dir, false).cells())
                .extracting(result -> result.forks().size())
                .containsExactly(3, 3, 1);
    }

    @Test
    void aSlowFirstRoundDoesNotCountAgainstThoseThatStoppedAfterIt() {
        ScriptedSuite suite = ScriptedSuite.of(request(List.of("radix-wheel", "netty-heap", "skip-list")));
        suite.cost = (subject, round) ->
                (round == 0 ? 8 : 1) * (subject.equals("radix-wheel") ? 10 : subject.equals("netty-heap") ? 20 : 50);
        suite.killedAt = 3;
        assertThatThrownBy(() -> suite.run(dir.resolve("run"), false)).isInstanceOf(CancellationException.class);
        Path early = SampleRuns.store(new RunFolder(dir.resolve("run")).read(), dir.resolve("early"));
        suite.killedAt = -1;

        List<CellResult> cells = suite.run(dir.resolve("run"), true).cells();

        assertThat(cells.get(2).forks()).hasSize(1);
        assertThat(cells.get(2).over(cells.get(0)).value()).isCloseTo(5, within(0.001));
        assertThat(suite.run(dir.resolve("run"), true).cells()).isEqualTo(cells);
        assertThat(new Merge(List.of(early, dir.resolve("run"))).run().cells()).isEqualTo(cells);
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

    /**
     * The first two subjects are the fastest, and the second is slower by the gap. Their forks are off by their own noise,
     * those of the others by 3%, and every round by 20%. No forks means that the plan adds them as it needs.
     */
    @ParameterizedTest
    @CsvSource({
        "0, 1, 0.03, 0.03, 0, 0.05",
        "0, 1, 0.06, 0.06, 0, 0.05",
        "0, 1, 0.10, 0.10, 0, 0.05",
        "0, 1, 0.03, 0.20, 0, 0.05",
        "3, 1, 0.06, 0.06, 0, 0.05",
        "4, 1, 0.06, 0.06, 0, 0.05",
        "0, 1.25, 0.07, 0.07, 0.9, 1"
    })
    void aWinnerIsNamedOnlyWhereThereIsAGapHoweverTheNoiseDiffers(
            int forks, double gap, double firstNoise, double secondNoise, double leastShare, double mostShare) {
        Request request = request(List.of("radix-wheel", "netty-heap", "binary-heap", "four-ary-heap", "skip-list"));
        Plan plan = Planner.plan(forks == 0 ? request : request.forks(forks)).plan();
        Random random = new Random(1);
        List<DoubleSupplier> costs = List.of(
                () -> Math.exp(firstNoise * random.nextGaussian()),
                () -> gap * Math.exp(secondNoise * random.nextGaussian()),
                () -> 1.5 * Math.exp(0.03 * random.nextGaussian()));
        int trials = Integer.getInteger("trials", 1_000);

        long winners = IntStream.range(0, trials)
                .filter(trial -> Ranking.of(plan, simulate(plan, costs, random))
                                .verdict()
                                .orElseThrow()
                        == Outcome.FASTER)
                .count();

        assertThat((double) winners / trials).isBetween(leastShare, mostShare);
    }

    /** The default queue and two peers are about equal, so the best peer often changes on the way. */
    @Test
    void theHeadlineIsAlmostAlwaysDecidedOrKnownToFivePercent() {
        Plan plan = Planner.plan(request(List.of("radix-wheel", "netty-heap", "fastutil-heap")))
                .plan();
        Random random = new Random(1);
        DoubleSupplier cost = () -> Math.exp(0.06 * random.nextGaussian());

        long unsettled = IntStream.range(0, 500)
                .mapToObj(trial -> Duel.of(plan, simulate(plan, List.of(cost, cost, cost), random))
                        .get(0))
                .filter(duel -> duel.rivals().outcome(duel.subject(), duel.bestRival()) == Outcome.UNDECIDED)
                .filter(duel -> duel.subject().over(duel.bestRival()).logRadius() > Math.log(1.05))
                .count();

        assertThat(unsettled).isLessThan(25);
    }

    private static List<CellResult> simulate(Plan plan, List<DoubleSupplier> costs, Random random) {
        int planned = plan.groups().get(0).timing().forks();
        List<CellResult> cells = new ArrayList<>(plan.cells().stream()
                .map(cell -> SampleRuns.pending(cell).withPasses(new Passes(Map.of(Metric.RESOLUTION_NS, 1.0))))
                .toList());
        Collection<Cell> due = plan.cells();
        for (int round = 0; !due.isEmpty(); round++) {
            double machine = 100 * Math.exp(0.2 * random.nextGaussian());
            Map<CellResult, Fork> forks = new LinkedHashMap<>();
            for (int i = 0; i < cells.size(); i++) {
                if (due.contains(cells.get(i).cell())) {
                    forks.put(
                            cells.get(i),
                            SampleRuns.fork(machine * costs.get(Math.min(i, 2)).getAsDouble()));
                }
            }
            double correction = round < planned ? 1 : ExtraRounds.driftCorrection(forks);
            forks.forEach((result, fork) ->
                    cells.set(cells.indexOf(result), result.withFork(fork.scaled(correction), planned)));
            due = round + 1 < planned ? due : ExtraRounds.next(plan, cells);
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
