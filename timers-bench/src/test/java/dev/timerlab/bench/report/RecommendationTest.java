package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RecommendationTest {
    private static final long TICK = 1 << 20;

    /** A cell whose forks all agree. */
    static CellResult cell(String queue, long resolution, String workload, int size, double ns) {
        return SampleRuns.moved(SampleRuns.timed(queue, resolution, ns, ns, ns), workload, size, "g1");
    }

    /** The default beats the exact peer twice and loses once, and loses twice to a coarse one. */
    static Run mixed() {
        return SampleRuns.of(
                3,
                cell("radix-wheel", 1, "hold", 10, 20),
                cell("four-ary-heap", 1, "hold", 10, 5),
                cell("netty-heap", 1, "hold", 10, 80),
                cell("caffeine-wheel", TICK, "hold", 10, 10),
                cell("radix-wheel", 1, "hold", 1000, 20),
                cell("netty-heap", 1, "hold", 1000, 80),
                cell("caffeine-wheel", TICK, "hold", 1000, 5),
                cell("radix-wheel", 1, "rpc", 1000, 20),
                cell("netty-heap", 1, "rpc", 1000, 10),
                cell("caffeine-wheel", TICK, "rpc", 1000, 40));
    }

    private static List<String> advice(Run run) {
        return Recommendation.of(ComparisonResult.of(run)).paragraphs();
    }

    private static String advice(CellResult... cells) {
        return String.join("\n", advice(SampleRuns.of(3, cells)));
    }

    @Test
    void judgesTheDefaultEvenWhereAnotherOfOursIsFasterAndNamesItsLosses() {
        assertThat(advice(mixed()))
                .containsExactly(
                        "For exact timers, which fire on time and in order, use radix-wheel, the default queue. It is 2.00 times as"
                                + " fast as the best exact peer on average. Of 3 comparisons, it wins 2 and loses 1. On rpc at 1,000"
                                + " timers, it loses to netty-heap, by a factor of 2.00.",
                        "If timers may fire late, queues that round deadlines to a tick compete too. Then radix-wheel is only 0.40"
                                + " times as fast as the best peer of any kind on average. Of 3 comparisons, it wins none and loses 3."
                                + " It loses 2 to caffeine-wheel, which may fire 1.05 ms late, by a factor of up to 4.00, on hold.",
                        "Against the library's other queues, radix-wheel loses 1 of 1 comparison. On hold at 10 timers, it loses to"
                                + " four-ary-heap, by a factor of 4.00.");
    }

    @Test
    void doesNotRecommendADefaultThatLosesOrTies() {
        assertThat(advice(cell("radix-wheel", 1, "hold", 10, 20), cell("netty-heap", 1, "hold", 10, 10)))
                .startsWith("This run speaks against radix-wheel");
        assertThat(advice(cell("radix-wheel", 1, "hold", 10, 20), cell("caffeine-wheel", TICK, "hold", 10, 10)))
                .startsWith("If timers may fire late, this run speaks against radix-wheel");
        assertThat(advice(cell("radix-wheel", 1, "hold", 10, 20), cell("netty-heap", 1, "hold", 10, 20.2)))
                .startsWith("This run gives no clear advice")
                .endsWith("which is a tie.");
    }

    @Test
    void tellsTiesFromUndecidedComparisons() {
        assertThat(advice(
                        cell("radix-wheel", 1, "hold", 10, 20),
                        cell("netty-heap", 1, "hold", 10, 20.2),
                        SampleRuns.timed("radix-wheel", 1, 20.0, 20.0, 20.0),
                        SampleRuns.timed("netty-heap", 1, 18.0, 30.0, 50.0)))
                .endsWith("it wins none, ties 1 and loses none; 1 is undecided.");
    }

    @Test
    void aFailureOfTheDefaultIsNamedAndPreventsItsRecommendation() {
        assertThat(advice(
                        cell("radix-wheel", 1, "rpc", 10, 20),
                        cell("netty-heap", 1, "rpc", 10, 40),
                        SampleRuns.ended("radix-wheel", Status.FAILED, "lost a timer"),
                        cell("netty-heap", 1, "hold", 1000, 40)))
                .contains("no clear advice", "radix-wheel gave no result in 1 comparison, on hold.");
    }

    @Test
    void aComparisonCountsOnlyOnceEveryPeerHasRun() {
        assertThat(advice(
                        cell("radix-wheel", 1, "hold", 1000, 20),
                        cell("jdk-treemap", 1, "hold", 1000, 90),
                        SampleRuns.ended("netty-heap", Status.PENDING, "")))
                .isEqualTo("This run has no finished comparison of radix-wheel with a peer.");
    }

    @Test
    void withoutPeersTheOtherQueuesStandIn() {
        assertThat(advice(cell("radix-wheel", 1, "hold", 10, 20), cell("skip-list", 1, "hold", 10, 60)))
                .contains("3.00 times as fast as the best other exact queue");
    }

    @Test
    void withoutTheDefaultNoneOfSeveralQueuesIsPicked() {
        Run run = SampleRuns.of(
                3,
                cell("binary-heap", 1, "hold", 10, 20),
                cell("skip-list", 1, "hold", 10, 60),
                cell("netty-heap", 1, "hold", 10, 40));

        assertThat(advice(run))
                .containsExactly(
                        "This run leaves out radix-wheel, the default queue. binary-heap is fastest in 1 of 1 comparison.");
        assertThat(Report.page(run).sections().get(0).figures()).isEmpty();
    }

    @Test
    void aPluginLeadsAgainstTheBestPeerAndTheDefault() {
        Run run = SampleRuns.of(
                3,
                cell("radix-wheel", 1, "hold", 10, 20),
                cell("netty-heap", 1, "hold", 10, 40),
                cell("com.example.Slow", 1, "hold", 10, 30),
                cell("com.example.Mine", 1, "hold", 10, 10));

        assertThat(advice(run))
                .containsExactly(
                        "The plugin com.example.Mine is 4.00 times as fast as the best exact peer, which is a clear win. It is 2.00"
                                + " times as fast as radix-wheel, which is a clear win.",
                        "Of the plugin's queues, com.example.Mine has the lowest average cost. Relative to that, the next are"
                                + " com.example.Slow (3.00×).",
                        "For comparison, radix-wheel is 2.00 times as fast as the best exact peer, which is a clear win.");
        assertThat(Report.page(run).figures().get(0).title()).startsWith("How many times as fast com.example.Mine is");
    }

    @Test
    void aPluginWithUnorderedTiesIsLabelled() {
        CellResult plugin = cell("com.example.Mine", 1, "hold", 10, 10)
                .withPasses(new Passes(Map.of(Metric.RESOLUTION_NS, 1.0, Metric.UNORDERED_TIES, 1.0)));
        Run run = SampleRuns.of(3, plugin, cell("netty-heap", 1, "hold", 10, 40));

        assertThat(advice(run).get(0)).startsWith("The plugin com.example.Mine (ties unordered) is 4.00 times");
        assertThat(TerminalReport.text(run)).contains("exact, ties unordered");
    }

    @Test
    void theDefaultMeetsTheWheelsWithATickAndIsPutBetweenTheBaselines() {
        assertThat(advice(
                        cell("radix-wheel", 1, "hold", 10, 20),
                        cell("radix-wheel[tick=2ms]", TICK, "hold", 10, 10),
                        cell("netty-heap", 1, "hold", 10, 40),
                        cell("caffeine-wheel", TICK, "hold", 10, 15),
                        cell("fifo-list", 1, "hold", 10, 16),
                        cell("no-op", 1, "hold", 10, 5)))
                .contains(
                        "radix-wheel[tick=2ms], the default queue with a tick of 1.05 ms, is 1.50 times as fast as the best peer of any kind",
                        "is faster than radix-wheel in 1 of 1 comparison: hold at 10 timers (1.25×).",
                        "It takes 25% of radix-wheel's time");
    }

    @Test
    void aBusyMachineGetsAWarningAndNoRecommendation() {
        CellResult starved = cell("netty-heap", 1, "hold", 10, 599)
                .withPasses(new Passes(Map.of(Metric.RESOLUTION_NS, 1.0, Metric.CPU_NS_PER_OP, 137.0)));

        assertThat(advice(cell("radix-wheel", 1, "hold", 10, 200), starved))
                .startsWith("Warning: the machine was busy during 1 of 1 comparison, on hold.")
                .contains("too disturbed to recommend a queue")
                .doesNotContain("use radix-wheel");
    }

    @Test
    void oneForkRecommendsNothing() {
        assertThat(advice(SampleRuns.smoke()).get(0)).startsWith("This run is too short to recommend a queue");
    }

    @Test
    void theChooserBuildsTheWinnerOrElseTheBestOfTheLibrary() {
        String json = Chooser.json(ComparisonResult.of(SampleRuns.of(
                3,
                cell("hashed-wheel[tick=100us slots=512]", 1 << 16, "hold", 10, 10),
                cell("hashed-wheel[tick=soon]", 1 << 16, "hold", 10, 5),
                cell("binary-heap", 1, "hold", 10, 20),
                cell("caffeine-wheel", TICK, "hold", 10, 2))));

        assertThat(json)
                .containsSubsequence(
                        "Up to 65.5 µs",
                        "Up to 1.05 ms",
                        "// binary-heap has the lowest cost.\\nTimerQueue<Runnable> timers = TimerQueues.create(\\\"binary-heap\\\");",
                        "caffeine-wheel, a peer, is fastest",
                        "of the library's queues.\\nTimerQueue<Runnable> timers = new dev.timerlab.queue.HashedWheel<>(0, 65536L, 512);");
    }
}
