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
        return Verdict.of(
                        Contest.of(SampleRuns.of(cells[0].forks().size(), cells))
                                .get(0),
                        precision)
                .sentence();
    }

    @Test
    void aSteadyLeadWinsThoughTheMachineDrifts() {
        assertThat(sentence(Precision.EXACT, NETTY, HEAP, RADIX))
                .isEqualTo("radix-wheel is fastest at 20 ns an operation: 1.50 times as fast as the next, binary-heap,"
                        + " and 3.00 times as fast as the best peer, netty-heap.");
    }

    @Test
    void aLeadWithinTheNoiseIsATie() {
        CellResult noisy = SampleRuns.timed("binary-heap", 1, 60.0, 30.0, 15.0);

        assertThat(sentence(Precision.EXACT, NETTY, noisy, RADIX))
                .isEqualTo("A tie between radix-wheel (20 ns) and binary-heap (30 ns)."
                        + " radix-wheel is 3.00 times as fast as the best peer, netty-heap.");
    }

    @Test
    void equalTimesTie() {
        assertThat(sentence(Precision.EXACT, RADIX, SampleRuns.timed("netty-heap", 1, 10.0, 20.0, 40.0)))
                .isEqualTo(
                        "A tie between radix-wheel (20 ns) and netty-heap (20 ns). The best peer, netty-heap, is in the tie.");
    }

    @Test
    void aCoarseWheelCompetesOnlyAtAMillisecondAndACoarserOneNowhere() {
        CellResult wheel = SampleRuns.timed("agrona-wheel", 1 << 20, 5.0, 10.0, 20.0);
        CellResult coarser = SampleRuns.timed("hashed-wheel", (1 << 20) + 1, 1.0, 2.0, 4.0);

        assertThat(sentence(Precision.EXACT, RADIX, NETTY, wheel, coarser))
                .isEqualTo(
                        "radix-wheel is fastest at 20 ns an operation: 3.00 times as fast as the next, netty-heap, which is the best peer.");
        assertThat(sentence(Precision.MILLISECOND, RADIX, NETTY, wheel, coarser))
                .isEqualTo(
                        "agrona-wheel, a peer, is fastest at 10 ns an operation: 2.00 times as fast as the next, radix-wheel.");
    }

    @Test
    void neitherTheHarnessNorAFailedCellIsRanked() {
        assertThat(sentence(
                        Precision.EXACT,
                        RADIX,
                        SampleRuns.timed("no-op", 1, 1.0, 2.0, 4.0),
                        SampleRuns.ended("skip-list", Status.FAILED, "fired early")))
                .isEqualTo("No winner: only radix-wheel (20 ns) was timed.");
    }

    @Test
    void twoForksNameNoWinner() {
        assertThat(sentence(Precision.EXACT, SampleRuns.timed("a", 1, 1.0, 1.0), SampleRuns.timed("b", 1, 99.0, 99.0)))
                .isEqualTo("No winner: too few forks to tell 2 queues apart.");
    }

    @Test
    void anUnfinishedComparisonNamesNoWinner() {
        assertThat(sentence(Precision.EXACT, RADIX, NETTY, SampleRuns.ended("skip-list", Status.PENDING, "")))
                .isEqualTo("No winner: the comparison is not finished.");
    }
}
