package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecommendationTest {
    private static final long TICK = 1 << 20;
    private static final String CAFFEINE =
            "caffeine-wheel cannot be imported: it is package-private in Caffeine, where it ticks once per second.";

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

    /** With its tick, the default wins on one workload and loses on the other, where it would have won without one. */
    static Run withTick() {
        return SampleRuns.of(
                3,
                cell("radix-wheel", 1, "hold", 10, 20),
                cell("radix-wheel[tick=2ms]", TICK, "hold", 10, 5),
                cell("netty-heap", 1, "hold", 10, 40),
                cell("caffeine-wheel", TICK, "hold", 10, 20),
                cell("radix-wheel", 1, "rpc", 10, 20),
                cell("radix-wheel[tick=2ms]", TICK, "rpc", 10, 60),
                cell("netty-heap", 1, "rpc", 10, 40),
                cell("caffeine-wheel", TICK, "rpc", 10, 30));
    }

    /** The rows, with their columns set apart by bars, and then the paragraphs. */
    private static List<String> advice(Run run) {
        Recommendation recommendation = Recommendation.of(ComparisonResult.of(run));
        return Stream.concat(
                        Decision.table(recommendation.decisions()).rows().stream()
                                .map(row -> row.stream()
                                        .map(Table.Value::words)
                                        .filter(words -> !words.isEmpty())
                                        .collect(Collectors.joining(" | "))),
                        recommendation.paragraphs().stream())
                .toList();
    }

    private static String advice(CellResult... cells) {
        return String.join("\n", advice(SampleRuns.of(3, cells)));
    }

    @Test
    void judgesTheDefaultEvenWhereAnotherOfOursIsFasterAndNamesItsLosses() {
        assertThat(advice(mixed()))
                .containsExactly(
                        "Exact timers | Use radix-wheel, the default queue. | TimerQueues.create() | It is 2.00 times as fast as the"
                                + " best exact peer on average. | It loses 1 of 3 comparisons. The loss is on rpc at 1,000 timers (0.50×, to netty-heap).",
                        "Timers that may be a millisecond late | This run does not compare radix-wheel[tick=2ms] with a peer. These"
                                + " figures are for radix-wheel, which is exact and so has a harder job. | TimerQueues.create() | It is"
                                + " only 0.40 times as fast as the best peer of any kind on average. | It loses 3 of 3 comparisons. The losses are on hold"
                                + " at 1,000 timers (0.25×, to caffeine-wheel); hold at 10 timers (0.50×, to caffeine-wheel); rpc at"
                                + " 1,000 timers (0.50×, to netty-heap).",
                        CAFFEINE
                                + " Against the library's other exact queues, radix-wheel loses 1 of 1 comparison. On hold at 10 timers, it loses to"
                                + " four-ary-heap, by a factor of 4.00.");
    }

    @Test
    void eachRowKeepsItsOwnQueueEvenWhereTheOtherIsFaster() {
        assertThat(advice(withTick()))
                .containsExactly(
                        "Exact timers | Use radix-wheel, the default queue. | TimerQueues.create() | It is 2.00 times as fast as the"
                                + " best exact peer on average. | It loses none of 2 comparisons.",
                        "Timers that may be a millisecond late | This run gives no clear advice for or against radix-wheel[tick=2ms],"
                                + " the default queue with a tick of 1.05 ms. | TimerQueues.create(Duration.ofMillis(2)) | It is 1.41"
                                + " times as fast as the best peer of any kind on average. | It loses 1 of 2 comparisons. The loss is on rpc at 10"
                                + " timers (0.50×, to caffeine-wheel).",
                        CAFFEINE
                                + " radix-wheel[tick=2ms] is 2.31 times as fast as the best importable peer on average.");
        assertThat(Report.page(withTick()).markdown())
                .containsPattern("## Recommendation\n\n\\| For \\| Advice \\| Java \\|")
                .contains("| `TimerQueues.create(Duration.ofMillis(2))` |");
    }

    @Test
    void aQueueThatLosesOnlyToAYardstickIsRecommendedWithBothFigures() {
        CellResult ours = cell("radix-wheel[tick=2ms]", TICK, "hold", 10, 20);
        CellResult heap = cell("netty-heap", 1, "hold", 10, 60);

        assertThat(advice(ours, heap, cell("caffeine-wheel", TICK, "hold", 10, 10)))
                .contains(
                        "Use radix-wheel[tick=2ms]",
                        "It is ahead of the peers that can be imported.",
                        "radix-wheel[tick=2ms] is 3.00 times as fast as the best importable peer.",
                        "It is only 0.50 times as fast as the best peer of any kind.",
                        CAFFEINE);
        assertThat(advice(ours, heap, cell("agrona-wheel", TICK, "hold", 10, 10)))
                .contains("This run speaks against radix-wheel[tick=2ms]");
    }

    @Test
    void theLibrarysCoarseWheelsMeetOnlyTheQueueWithATick() {
        assertThat(advice(
                        cell("radix-wheel", 1, "hold", 10, 20),
                        cell("radix-wheel[tick=2ms]", TICK, "hold", 10, 10),
                        cell("hashed-wheel", TICK, "hold", 10, 5),
                        cell("netty-heap", 1, "hold", 10, 40)))
                .contains("Against the library's other queues, radix-wheel[tick=2ms] loses 1 of 1 comparison.")
                .doesNotContain("radix-wheel loses");
    }

    @Test
    void aRowThatTheRunCannotFillSaysSo() {
        assertThat(advice(cell("radix-wheel", 1, "hold", 10, 20), cell("netty-heap", 1, "hold", 10, 40)))
                .endsWith(
                        "\nTimers that may be a millisecond late | This run does not compare radix-wheel[tick=2ms] with a peer.");
        assertThat(advice(cell("radix-wheel[tick=2ms]", TICK, "hold", 10, 20), cell("netty-heap", 1, "hold", 10, 40)))
                .startsWith("Exact timers | This run does not compare radix-wheel with another exact queue.\n"
                        + "Timers that may be a millisecond late | Use radix-wheel[tick=2ms]");
    }

    @Test
    void aCoarserQueueIsNotOfferedForAMillisecond() {
        assertThat(advice(
                        cell("hashed-wheel[tick=10ms]", 1 << 23, "hold", 10, 20),
                        cell("netty-heap", 1, "hold", 10, 40)))
                .contains("Timers that may be 8.39 ms late | Use hashed-wheel[tick=10ms].");
    }

    @Test
    void doesNotRecommendADefaultThatLosesOrTies() {
        assertThat(advice(cell("radix-wheel", 1, "hold", 10, 20), cell("netty-heap", 1, "hold", 10, 10)))
                .startsWith("Exact timers | This run speaks against radix-wheel");
        assertThat(advice(cell("radix-wheel", 1, "hold", 10, 20), cell("netty-heap", 1, "hold", 10, 20.2)))
                .startsWith("Exact timers | This run gives no clear advice");
    }

    @Test
    void tellsTiesFromUndecidedComparisons() {
        assertThat(advice(
                        cell("radix-wheel", 1, "hold", 10, 20),
                        cell("netty-heap", 1, "hold", 10, 20.2),
                        SampleRuns.timed("radix-wheel", 1, 20.0, 20.0, 20.0),
                        SampleRuns.timed("netty-heap", 1, 18.0, 30.0, 50.0)))
                .contains("It loses none of 2 comparisons, and 1 is undecided.");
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
                        "Exact timers | The plugin com.example.Mine is ahead of the best exact peer. | It is 4.00 times as fast as the best exact peer."
                                + " | It loses none of 1 comparison.",
                        "Exact timers | The plugin com.example.Mine is ahead of radix-wheel. | It is 2.00 times as fast as radix-wheel."
                                + " | It loses none of 1 comparison.",
                        "Exact timers | For comparison, radix-wheel is ahead of the best exact peer. | TimerQueues.create() | It is 2.00 times as fast as"
                                + " the best exact peer. | It loses none of 1 comparison.",
                        "Of the plugin's queues, com.example.Mine has the lowest average cost. Relative to that, the next are"
                                + " com.example.Slow (3.00×).");
        assertThat(Report.page(run).figures().get(0).title()).startsWith("How many times as fast com.example.Mine is");
    }

    @Test
    void aRunOfPluginsAloneHasNoRowForTheLibrary() {
        assertThat(advice(cell("com.example.Mine", 1, "hold", 10, 10), cell("com.example.Slow", 1, "hold", 10, 30)))
                .startsWith(
                        "Exact timers | The plugin com.example.Mine is ahead of the best other exact queue. | It is 3.00 times")
                .doesNotContain("radix-wheel");
    }

    @Test
    void aPluginWithUnorderedTiesIsLabelled() {
        CellResult plugin = cell("com.example.Mine", 1, "hold", 10, 10)
                .withPasses(new Passes(Map.of(Metric.RESOLUTION_NS, 1.0, Metric.UNORDERED_TIES, 1.0)));
        Run run = SampleRuns.of(3, plugin, cell("netty-heap", 1, "hold", 10, 40));

        assertThat(advice(run).get(0))
                .contains(
                        "The plugin com.example.Mine (ties unordered) is ahead of the best exact peer. | It is 4.00 times");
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
                        "Use radix-wheel[tick=2ms], the default queue with a tick of 1.05 ms.",
                        "is 1.50 times as fast as the best peer of any kind",
                        "is faster than radix-wheel in 1 of 1 comparison: hold at 10 timers (1.25×).",
                        "It takes 25% of radix-wheel's time");
    }

    @Test
    void aBusyMachineGetsAWarningAndNoRecommendation() {
        CellResult starved = cell("netty-heap", 1, "hold", 10, 599)
                .withPasses(new Passes(Map.of(Metric.RESOLUTION_NS, 1.0, Metric.CPU_NS_PER_OP, 137.0)));

        assertThat(advice(cell("radix-wheel", 1, "hold", 10, 200), starved))
                .contains("Warning: the machine was busy during 1 of 1 comparison, on hold.")
                .contains("too disturbed to recommend a queue")
                .doesNotContain("Use radix-wheel");
    }

    @Test
    void oneForkRecommendsNothing() {
        assertThat(advice(SampleRuns.smoke()).get(0))
                .startsWith("Exact timers | This run is too short to recommend a queue");
    }
}
