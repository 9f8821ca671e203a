package dev.timerlab.bench.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.harness.subject.Load;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.report.Choice;
import dev.timerlab.bench.report.Report;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.trace.Samples;
import dev.timerlab.bench.trace.Trace;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real plan, with timings that each test makes up. */
class AdvisorTest {
    private static final Trace NGINX = Trace.bundledNginx();
    private static final Duration MILLISECOND = Duration.ofMillis(1);
    private static final String WHEEL = "hierarchical-wheel[tick=524288ns slots=64]";

    /** Every other subject takes 100 ns in each fork. An empty list runs out of time. */
    private final Map<String, List<Double>> forks = new HashMap<>();

    @TempDir
    Path temp;

    @Test
    void theDefaultStaysWhenAnotherQueueIsUndecidedHoweverFarAhead() {
        forks.put(WHEEL, List.of(20.0, 150.0, 30.0, 110.0));
        Advice advice = advise(NGINX, MILLISECOND);
        assertThat(advice.queue()).isEqualTo("radix-wheel");
        assertThat(flat(advice))
                .startsWith("The choice makes no practical difference at this rate.")
                .contains("undecided this run cannot tell it from", "idle machine", "under G1 on JDK 17.0.15");
        assertThat(temp.resolve("run/advice.txt")).hasContent(advice.text());
    }

    @Test
    void theDefaultStaysWhenALeadIsTooSmallAndTheLeaderIsStillCalledFaster() {
        forks.put("four-ary-heap", steady(93));
        Advice advice = advise(NGINX, MILLISECOND);
        assertThat(advice.queue()).isEqualTo("radix-wheel");
        assertThat(flat(advice))
                .contains(
                        "four-ary-heap is faster",
                        "too small to be worth a change",
                        "equivalent: 1.00 (1.00 to 1.00) times as fast as netty-heap")
                .doesNotContain("no other queue", " tie");
    }

    @ParameterizedTest
    @CsvSource({"107, 0, slower", "103, 0, equivalent", "130, 1, undecided", "93, 0, faster", "97, 0, equivalent"})
    void theAdviceAndTheReportUseTheSameWordForAPair(double ns, double scatter, String word) throws IOException {
        Shortlist.of(TraceDescription.of(NGINX), Duration.ZERO)
                .subjects()
                .forEach(subject -> forks.put(subject, steady(500)));
        forks.put("radix-wheel", steady(100));
        forks.put("four-ary-heap", List.of(ns, ns, ns * (1 + scatter), ns / (1 + scatter)));
        Advice advice = advise(NGINX, Duration.ZERO);
        Report.write(advice.run(), temp.resolve("run"), false);

        assertThat(advice.queue()).isEqualTo("radix-wheel");
        assertThat(advice.text().lines()).anyMatch(line -> line.matches(" +four-ary-heap +exact .* " + word));
        // The report says how the runner-up stands to the best, whichever of the two that is.
        String runnerUp = ns < 100 ? "radix-wheel" : "four-ary-heap";
        assertThat(Files.readAllLines(temp.resolve("run/tables/relative-cost.csv")))
                .filteredOn(row -> row.contains("," + runnerUp + ","))
                .singleElement()
                .asString()
                .contains("," + word.replace("faster", "slower") + ",");
    }

    @Test
    void caffeineIsTimedOnlyWhereItsTickIsAllowed() {
        TraceDescription trace = TraceDescription.of(NGINX);
        assertThat(Shortlist.of(trace, Duration.ofMillis(2)).subjects()).contains("caffeine-wheel", "fastutil-heap");
        assertThat(Shortlist.of(trace, MILLISECOND).subjects())
                .contains("fastutil-heap")
                .doesNotContain("caffeine-wheel");
        assertThat(flat(advise(NGINX, MILLISECOND))).contains("caffeine-wheel was not timed");
    }

    @Test
    void aClearlyFasterWheelIsRecommendedWithItsMarginsAndAnExactAlternative() {
        forks.put(WHEEL, steady(50));
        forks.put("jdk-treemap", steady(200));
        Advice advice = advise(NGINX, MILLISECOND);
        assertThat(advice.queue()).isEqualTo(WHEEL);
        assertThat(flat(advice))
                .contains(
                        "under 524 us",
                        "4.00 (4.00 to 4.00) times as fast as jdk-treemap",
                        "38 KB at the peak",
                        "in order: radix-wheel");
    }

    @Test
    void anExactQueueIsPreferredToAWheelThatIsNotClearlyFaster() {
        forks.put(WHEEL, steady(50));
        forks.put("four-ary-heap", steady(52));
        assertThat(advise(NGINX, MILLISECOND).queue()).isEqualTo("four-ary-heap");
    }

    @Test
    void aPeerThatWinsIsNamedBeforeTheRecommendation() {
        forks.put("netty-heap", steady(50));
        assertThat(flat(advise(NGINX, MILLISECOND)))
                .containsSubsequence(
                        "A peer wins: netty-heap is 2.00",
                        "Recommended: radix-wheel",
                        "slower: 0.50 (0.50 to 0.50) times as fast as netty-heap");
    }

    @Test
    void theChoiceMattersOnceQueuesDifferByAHundredthOfACore() {
        forks.put("jdk-treemap", steady(4_000));
        assertThat(flat(advise(NGINX, MILLISECOND)))
                .startsWith("The choice makes no practical difference at this rate, if you avoid jdk-treemap.");
        forks.put("red-black-tree", steady(4_000));
        assertThat(flat(advise(NGINX, MILLISECOND, "again"))).startsWith("The choice matters");
    }

    @Test
    void aSubjectWithNoTimeIsNamed() {
        forks.put("jdk-priority-queue", List.of());
        assertThat(flat(advise(NGINX, MILLISECOND)))
                .contains("among the queues that were timed", "jdk-priority-queue could not be timed: too slow");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 1",
        "1, 1",
        "2, 2",
        "1000000, 524288",
        "1048575, 524288",
        "1048576, 1048576",
        "3600000000000, 4194304"
    })
    void noSubjectIsCoarserThanAllowed(long allowedNs, long coarsest) {
        assertThat(Shortlist.of(TraceDescription.of(NGINX), Duration.ofNanos(allowedNs)).subjects().stream()
                        .mapToLong(AdvisorTest::resolution)
                        .max())
                .hasValue(coarsest);
    }

    @Test
    void everyLineOfJavaCompilesAndBuildsWhatWasTimed() throws Exception {
        Run run = advise(NGINX, MILLISECOND).run();
        Plan plan = run.info().plan();
        Ranking ranking = Ranking.of(plan, run.cells());
        List<CellResult> library = ranking.where(result -> plan.roleOf(result.name()) == Role.LIBRARY)
                .field();
        String blocks = library.stream()
                .map(queue -> "{ " + new Choice(queue, ranking, plan).java() + " all.add(timers); }")
                .collect(Collectors.joining());
        Path source = Files.writeString(
                temp.resolve("Lines.java"),
                "import dev.timerlab.*; public class Lines { public static void add(java.util.List<Object> all) {"
                        + blocks + "} }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-Xlint:unchecked", "-Werror", source.toString()))
                .isZero();
        List<Object> built = new ArrayList<>();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {temp.toUri().toURL()})) {
            loader.loadClass("Lines").getMethod("add", List.class).invoke(null, built);
        }
        assertThat(built).hasSize(11);
        for (int i = 0; i < built.size(); i++) {
            assertThat(Subjects.named(library.get(i).name()).create(Load.UNKNOWN))
                    .extracting("queue")
                    .usingRecursiveComparison()
                    .withStrictTypeChecking()
                    .withEqualsForType(Arrays::equals, int[].class)
                    .withEqualsForType(Arrays::equals, long[].class)
                    .isEqualTo(built.get(i));
        }
    }

    @Test
    void aTinyTraceIsSaidToShowNoRate() throws IOException {
        assertThat(flat(advise(trace(Samples.EXAMPLE), MILLISECOND)))
                .contains("no practical difference", "covers only 4.5 us");
    }

    @Test
    void aSparseTraceInWhichNothingFiresLeavesOutTheWheelThatTurnsEveryTick() throws IOException {
        String rows = IntStream.range(0, 3_000)
                .mapToObj(hour -> hour * 3_600 + ",schedule,a," + (hour + 2) * 3_600 + "\n")
                .collect(Collectors.joining());
        assertThat(flat(advise(trace("time_s,op,timer,deadline_s\n" + rows), MILLISECOND)))
                .contains("125 days", "no timer ends", "agrona-wheel was not timed");
    }

    @Test
    void aTraceThatSetsNoTimerIsRefused() throws IOException {
        Trace cancels = trace("time_s,op,timer,deadline_s\n1,cancel,a,\n");
        assertThatThrownBy(() -> advise(cancels, MILLISECOND))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("sets no timer");
    }

    @Test
    void earlierAdviceIsNeverWrittenOver() {
        advise(NGINX, Duration.ZERO);
        assertThatThrownBy(() -> advise(NGINX, MILLISECOND)).hasMessageContaining("choose another --out");
    }

    private static List<Double> steady(double ns) {
        return Collections.nCopies(4, ns);
    }

    private static long resolution(String queue) {
        return Subjects.named(queue).create(Load.UNKNOWN).resolution();
    }

    private static String flat(Advice advice) {
        return advice.text().replaceAll("\\s+", " ");
    }

    private Trace trace(String csv) throws IOException {
        return Trace.load(Files.writeString(temp.resolve("t.csv"), csv), null);
    }

    private Advice advise(Trace trace, Duration maxLateness) {
        return advise(trace, maxLateness, "run");
    }

    private Advice advise(Trace trace, Duration maxLateness, String folder) {
        return Advisor.advise("t.csv", trace, maxLateness, temp.resolve(folder), request -> {
            Plan plan = Planner.plan(request).plan();
            RunInfo info = new RunInfo(
                    RunKind.MATRIX,
                    RunInfo.FORMAT_VERSION,
                    "",
                    "",
                    "",
                    SampleRuns.oneCell().info().machine(),
                    plan,
                    List.of());
            return new Run(info, plan.cells().stream().map(this::result).toList(), List.of());
        });
    }

    private CellResult result(Cell cell) {
        List<Double> times = forks.getOrDefault(cell.queue(), steady(100));
        return times.isEmpty()
                ? SampleRuns.pending(cell).endedAs(Status.TIMEOUT, "too slow")
                : SampleRuns.ok(
                        cell,
                        times,
                        new Passes(Map.of(
                                Metric.RESOLUTION_NS,
                                (double) resolution(cell.queue()),
                                Metric.RETAINED_BYTES_PER_TIMER,
                                40.0)));
    }
}
