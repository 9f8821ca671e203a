package dev.timerlab.bench.latency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.harness.realtime.RealTimeJob;
import dev.timerlab.bench.latency.result.Cell;
import dev.timerlab.bench.latency.result.Ending;
import dev.timerlab.bench.latency.result.Fork;
import dev.timerlab.bench.latency.result.LatencyFolder;
import dev.timerlab.bench.latency.result.LatencyPlan.Group;
import dev.timerlab.bench.latency.result.LatencyRun;
import dev.timerlab.bench.latency.result.LatencyRuns;
import dev.timerlab.bench.latency.result.Metric;
import dev.timerlab.bench.latency.result.Scenario;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LatencyRunnerTest {
    @TempDir
    Path dir;

    private static Optional<Fork> ended(RealTimeJob job, int round, Ending ending) {
        Map<Metric, Double> figures = ending == Ending.OK ? Map.of(Metric.PAIRS_PER_S, 1.0) : Map.of();
        return Optional.of(new Fork(job.scenario(), job.subject(), round, ending, "", figures));
    }

    private LatencyRun run(LatencyRunner.Forker forker) {
        return LatencyRunner.run(
                LatencyRuns.plan("rpc-own", 2, "netty-timer", "kafka-timer"),
                new LatencyFolder(dir),
                new PrintWriter(new StringWriter()),
                forker);
    }

    @Test
    void forksAreInterleavedWithASeedARoundAndEachIsStoredBeforeTheNext() {
        List<String> order = new ArrayList<>();
        LatencyRun run = run((job, round, flags) -> {
            assertThat(new LatencyFolder(dir).read().forks()).hasSameSizeAs(order);
            assertThat(flags).contains("-XX:+UseG1GC", "-XX:+AlwaysPreTouch");
            order.add(job.subject() + " " + job.seed());
            return ended(job, round, Ending.OK);
        });
        assertThat(order).containsExactly("netty-timer 1", "kafka-timer 1", "kafka-timer 2", "netty-timer 2");
        assertThat(new LatencyFolder(dir).read()).isEqualTo(run);
        assertThat(dir.resolve("run.json")).content().doesNotContain("/");
    }

    @ParameterizedTest
    @CsvSource({
        "kafka-timer, OUT_OF_MEMORY, false",
        "kafka-timer, TIMEOUT, false",
        "kafka-timer, FAILED, true",
        "netty-timer, UNAVAILABLE, false",
        "netty-timer, OUT_OF_MEMORY, true"
    })
    void aForkThatGoesWrongEndsOnlyItsCell(String subject, Ending ending, boolean failsTheRun) {
        LatencyRun run =
                run((job, round, flags) -> ended(job, round, job.subject().equals(subject) ? ending : Ending.OK));
        assertThat(run.forks()).hasSize(3);
        assertThat(run.cells()).extracting(Cell::ending).containsExactlyInAnyOrder(Ending.OK, ending);
        assertThat(run.hasFailed()).isEqualTo(failsTheRun);
    }

    @Test
    void aJvmThatSomeoneStoppedEndsTheRunAndBlamesNoSubject() {
        LatencyRun run = run((job, round, flags) -> round == 1 ? ended(job, round, Ending.OK) : Optional.empty());
        assertThat(run.cells()).extracting(Cell::ending).containsOnly(Ending.PENDING);
    }

    @Test
    void aScenarioTakesOnlyTheNamedSubjectsThatFitIt() {
        List<Group> groups = new LatencyRequest(
                        LatencyPreset.FULL, List.of("Skip-List", "loop-park"), List.of("echo", "lateness"), null, 2)
                .plan()
                .groups();
        assertThat(groups)
                .extracting(Group::scenario)
                .containsExactly(Scenario.LATENESS_OWN, Scenario.LATENESS_OTHER, Scenario.ECHO);
        assertThat(groups).flatExtracting(Group::subjects).containsExactly("loop-park", "loop-park", "skip-list");
        assertThat(groups).extracting(Group::measureMillis).containsOnly(2000);
    }
}
