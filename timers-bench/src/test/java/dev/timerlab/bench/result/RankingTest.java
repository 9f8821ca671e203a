package dev.timerlab.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class RankingTest {
    private static Ranking ranking(CellResult... cells) {
        Run run = SampleRuns.of(3, cells);
        return Ranking.of(run.info().plan(), run.cells());
    }

    private static CellResult exact(String name, Double... forks) {
        return SampleRuns.timed(name, 1, forks);
    }

    @Test
    void aLeadInEveryRoundIsFasterThoughTheMachineDrifted() {
        Ranking ranking = ranking(exact("slow", 130.0, 262.0, 515.0), exact("fast", 100.0, 200.0, 400.0));

        assertThat(ranking.verdict()).contains(Outcome.FASTER);
        assertThat(ranking.leaders()).extracting(CellResult::name).containsExactly("fast");
    }

    @Test
    void aSteadyGapWithinTheMarginIsEquivalent() {
        assertThat(ranking(exact("a", 100.0, 100.0, 100.0), exact("b", 102.0, 102.1, 102.0))
                        .verdict())
                .contains(Outcome.EQUIVALENT);
    }

    @Test
    void aLargeButNoisyGapIsUndecidedAndNeverEquivalent() {
        assertThat(ranking(exact("a", 182.0, 150.0, 220.0), exact("b", 300.0, 1500.0, 700.0))
                        .verdict())
                .contains(Outcome.UNDECIDED);
    }

    @Test
    void steadierSubjectsDoNotDecideAPairThatItsOwnForksCannot() {
        Ranking all = ranking(
                exact("best", 100.0, 100.0, 100.0),
                exact("next", 109.0, 133.0, 121.0),
                exact("c", 200.0, 204.0, 198.0),
                exact("d", 300.0, 295.0, 305.0),
                exact("e", 400.0, 410.0, 404.0));

        assertThat(all.verdict()).contains(Outcome.UNDECIDED);
    }

    @Test
    void thereIsNoVerdictWithFewForksOneSubjectOrAPendingOne() {
        CellResult fast = exact("fast", 10.0, 10.0, 10.0);
        Run smoke = SampleRuns.of(1, exact("a", 1.0), exact("b", 9.0));

        assertThat(Ranking.of(smoke.info().plan(), smoke.cells()).verdict()).isEmpty();
        assertThat(ranking(fast, exact("no-op", 1.0, 1.0, 1.0)).verdict()).isEmpty();
        assertThat(ranking(fast, exact("slow", 90.0, 90.0, 90.0), SampleRuns.ended("late", Status.PENDING, ""))
                        .verdict())
                .isEmpty();
    }

    @Test
    void aCoarseSubjectCountsOnlyWhereItsResolutionIsAllowed() {
        Ranking ranking =
                ranking(exact("heap", 50.0, 50.0, 50.0), SampleRuns.timed("wheel", 1 << 20, 10.0, 10.0, 10.0));

        assertThat(ranking.within(Ranking.EXACT_NS).field())
                .extracting(CellResult::name)
                .containsExactly("heap");
        assertThat(ranking.within(Ranking.MILLISECOND_NS).leaders())
                .extracting(CellResult::name)
                .containsExactly("wheel");
    }

    @Test
    void theHighestThroughputWins() {
        Run run = LatencyRuns.empty("rpc-other", 3, "jdk-executor", "timer-scheduler");
        run = LatencyRuns.with(
                LatencyRuns.with(run, "jdk-executor", 1e6, 1e6, 1e6), "timer-scheduler", 3e6, 3.1e6, 3e6);

        assertThat(Ranking.of(run.info().plan(), run.cells()).leaders())
                .extracting(CellResult::name)
                .containsExactly("timer-scheduler");
        assertThat(run.cells().get(0).over(run.cells().get(1)).value()).isCloseTo(3.03, within(0.01));
    }
}
