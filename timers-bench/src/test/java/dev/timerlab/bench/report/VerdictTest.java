package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import org.junit.jupiter.api.Test;

class VerdictTest {
    private static final CellResult RADIX = SampleRuns.timed("radix-wheel", 1, 10.0, 20.0, 40.0);
    private static final CellResult HEAP = SampleRuns.timed("binary-heap", 1, 15.0, 30.0, 60.0);
    private static final CellResult NETTY = SampleRuns.timed("netty-heap", 1, 30.0, 60.0, 120.0);

    private static String sentence(Precision precision, CellResult... cells) {
        return precision
                .verdict(ComparisonResult.of(SampleRuns.of(cells[0].forks().size(), cells))
                        .get(0))
                .sentence();
    }

    @Test
    void aSteadyLeadWinsThoughTheMachineDrifts() {
        assertThat(sentence(Precision.EXACT, NETTY, HEAP, RADIX))
                .isEqualTo("radix-wheel is fastest at 20 ns per operation: 1.50 times as fast as the next, binary-heap,"
                        + " and 3.00 times as fast as the best peer, netty-heap.");
    }

    @Test
    void aLeadWithinTheNoiseIsUndecidedAndShowsItsRatio() {
        CellResult noisy = SampleRuns.timed("netty-heap", 1, 10.0, 30.0, 90.0);
        // The rounds' ratios are 1, 1.5 and 2.25, so the interval is 1.5 times exp(±4.303 * ln(1.5) / sqrt(3)).
        assertThat(sentence(Precision.EXACT, noisy, RADIX))
                .isEqualTo(
                        "Undecided: radix-wheel (20 ns) measured best, but this run cannot separate it from netty-heap"
                                + " (30 ns; ratio 1.50, 95% interval 0.55 to 4.11). The best peer is netty-heap.");
    }

    @Test
    void subjectsWithinTheMarginAreEquivalent() {
        assertThat(sentence(Precision.EXACT, RADIX, NETTY, SampleRuns.timed("binary-heap", 1, 10.2, 20.4, 40.8)))
                .isEqualTo("Equivalent: binary-heap (20.4 ns) is within 5% of radix-wheel (20 ns)."
                        + " radix-wheel is 3.00 times as fast as the best peer, netty-heap.");
    }

    @Test
    void aCoarseWheelCompetesOnlyAtAMillisecondAndACoarserOneNowhere() {
        CellResult wheel = SampleRuns.timed("agrona-wheel", 1 << 20, 5.0, 10.0, 20.0);
        CellResult coarser = SampleRuns.timed("hashed-wheel", (1 << 20) + 1, 1.0, 2.0, 4.0);

        assertThat(sentence(Precision.EXACT, RADIX, NETTY, wheel, coarser))
                .isEqualTo(
                        "radix-wheel is fastest at 20 ns per operation: 3.00 times as fast as the next, netty-heap, which is the best peer.");
        assertThat(sentence(Precision.MILLISECOND, RADIX, NETTY, wheel, coarser))
                .isEqualTo(
                        "agrona-wheel, a peer, is fastest at 10 ns per operation: 2.00 times as fast as the next, radix-wheel.");
    }

    @Test
    void neitherTheHarnessNorAFailedCellIsRanked() {
        assertThat(sentence(
                        Precision.EXACT,
                        RADIX,
                        SampleRuns.timed("no-op", 1, 1.0, 2.0, 4.0),
                        SampleRuns.ended("skip-list", Status.FAILED, "fired early")))
                .isEqualTo("No winner: only radix-wheel (20 ns) can be ranked.");
    }

    @Test
    void twoForksNameNoWinner() {
        assertThat(sentence(Precision.EXACT, SampleRuns.timed("a", 1, 1.0, 1.0), SampleRuns.timed("b", 1, 99.0, 99.0)))
                .isEqualTo("No winner: there are too few forks to tell 2 subjects apart.");
    }

    @Test
    void anUnfinishedComparisonNamesNoWinner() {
        assertThat(sentence(Precision.EXACT, RADIX, NETTY, SampleRuns.ended("skip-list", Status.PENDING, "")))
                .isEqualTo("No winner: the comparison is not finished.");
    }
}
