package dev.timerlab.bench.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.virtual.CheckResult;
import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.verify.Finding;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of a run's JVMs and what becomes of their results, with scripted JVMs. */
class MatrixTest {
    private static final List<String> ALL_STEPS = List.of(
            "check radix-wheel",
            "check netty-heap",
            "check unsorted-list",
            "time radix-wheel",
            "time netty-heap",
            "time unsorted-list",
            "time netty-heap",
            "time unsorted-list",
            "time radix-wheel",
            "time unsorted-list",
            "time radix-wheel",
            "time netty-heap");

    private final List<String> steps = new ArrayList<>();
    /** The exit status of the JVM at a step, if it is to end badly. */
    private final Map<Integer, Integer> exits = new HashMap<>();

    private int killedAt = -1;
    private Experiment experiment = experiment(1_000);

    @TempDir
    Path dir;

    @Test
    void everySubjectIsCheckedAndThenTimedInRotatingRounds() throws IOException {
        Run run = run(false);
        assertThat(steps).isEqualTo(ALL_STEPS);
        assertThat(run.cells()).extracting(CellResult::status).containsOnly(Status.OK);
        assertThat(run.cells().get(0).forks()).containsExactly(4.0, 9.0, 11.0);
        assertThat(new RunFolder(dir).read()).isEqualTo(run);
        assertThat(Matrix.hasFailed(run)).isFalse();
        JsonNode entry = jmhJson().get(0);
        assertThat(entry.at("/params/queue").asText()).isEqualTo("radix-wheel");
        assertThat(entry.at("/primaryMetric/rawData")).hasToString("[[4.0],[9.0],[11.0]]");
        assertThat(entry.at("/primaryMetric/score").asDouble()).isEqualTo(8);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 3, 7, 11})
    void aKilledRunGoesOnWhereItStoppedAndRepeatsNothing(int step) throws IOException {
        killedAt = step;
        assertThatThrownBy(() -> run(false)).isInstanceOf(CancellationException.class);
        assertThat(new RunFolder(dir).read().cells())
                .allMatch(result ->
                        (result.status() == Status.OK) == (result.forks().size() == 3));
        killedAt = -1;
        assertThat(run(true).cells()).extracting(CellResult::status).containsOnly(Status.OK);
        assertThat(steps).isEqualTo(ALL_STEPS);
        assertThat(jmhJson().findValuesAsText("forks")).containsExactly("3", "3", "3");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 1, 0, FAILED, true",
        "1, 1, 1, FAILED, true",
        "0, 124, 0, TIMEOUT, true",
        "6, 124, 1, TIMEOUT, false",
        "8, 3, 0, OUT_OF_MEMORY, true",
        "2, 3, 2, OUT_OF_MEMORY, false"
    })
    void aCellThatEndsBadlyHasNoTimeAndTheRunGoesOn(int step, int exit, int cell, Status status, boolean fails)
            throws IOException {
        exits.put(step, exit);
        Run run = run(false);
        assertThat(run.cells().get(cell).status()).isEqualTo(status);
        assertThat(run.cells().get(cell).forks()).isEmpty();
        assertThat(run.cells())
                .filteredOn(result -> result.status() == Status.OK)
                .hasSize(2);
        assertThat(jmhJson()).hasSize(2);
        assertThat(Matrix.hasFailed(run)).isEqualTo(fails);
    }

    @Test
    void aFailedCheckSaysWhatWentWrong() {
        exits.put(0, 1);
        assertThat(run(false).cells().get(0).detail()).isEqualTo("timer 3 fired 5 ns early");
    }

    @Test
    void aJvmEndedFromOutsideIsNotHeldAgainstItsSubject() {
        exits.put(4, 130);
        assertThat(run(false).cells()).extracting(CellResult::status).containsOnly(Status.OK);
    }

    @Test
    void aBaselineIsSkippedAtSizesItIsNotMeantFor() {
        experiment = experiment(1_001);
        assertThat(run(false).cells().get(2).status()).isEqualTo(Status.SKIPPED);
        assertThat(steps).noneMatch(step -> step.contains("unsorted-list"));
    }

    @Test
    void aStoredRunIsNeverWrittenOver() {
        Run stored = run(false);
        assertThatThrownBy(() -> run(false))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("--resume");
        RunInfo info = stored.info();
        RunInfo rebuilt = new RunInfo(
                info.formatVersion(), info.toolVersion(), "other", info.started(), info.machine(), info.plan());
        new RunFolder(dir).write(new Run(rebuilt, stored.cells(), stored.profiles()));
        assertThatThrownBy(() -> run(true)).hasMessageContaining("different build");
        new RunFolder(dir).write(stored);
        experiment = experiment(100);
        assertThatThrownBy(() -> run(true)).hasMessageContaining("different plan");
        assertThat(new RunFolder(dir).read()).isEqualTo(stored);
    }

    @Test
    void aUsersOwnPageIsNeverWrittenOver() throws IOException {
        Path page = Files.writeString(dir.resolve("index.html"), "mine");
        assertThatThrownBy(() -> run(true)).hasMessageContaining("already has index.html");
        assertThat(page).hasContent("mine");
    }

    @Test
    void resumingStartsAfreshOnlyIfNoTimingWouldBeLost() throws IOException {
        Files.writeString(dir.resolve("jmh.json"), "[ ]");
        Files.writeString(dir.resolve("run.json"), "{}");
        assertThat(run(true).cells()).extracting(CellResult::status).containsOnly(Status.OK);
        Files.delete(dir.resolve("results.csv"));
        assertThatThrownBy(() -> run(true)).hasMessageContaining("already has run.json");
        assertThat(jmhJson()).hasSize(3);
    }

    private static Experiment experiment(int size) {
        return Planner.plan(Request.preset("quick")
                .queues("radix-wheel", "netty-heap", "unsorted-list")
                .workloads("hold")
                .sizes(size));
    }

    private JsonNode jmhJson() throws IOException {
        return new ObjectMapper().readTree(dir.resolve("jmh.json").toFile());
    }

    private Run run(boolean resume) {
        RunFolder folder = new RunFolder(dir);
        try (FolderClaim claim = new FolderClaim(folder)) {
            Run start = Start.of(experiment, claim, resume);
            Progress progress = new Progress(
                    experiment, new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()));
            return new Matrix(start, folder, new Scripted(), progress).finish();
        }
    }

    /** A fork's time is its place in the run. */
    private final class Scripted implements Jvms {
        @Override
        public Finding verify(String queue) {
            throw new AssertionError(queue + " is no plugin");
        }

        @Override
        public Outcome<CheckResult> probe(Group group, String queue) {
            return step("check " + queue, group, new CheckResult(new Passes(1, 0, 40, 900, 800, 0, 0, 0), null));
        }

        @Override
        public Outcome<Fork> time(Group group, String queue) {
            ObjectNode json = new ObjectMapper().createObjectNode();
            json.putObject("primaryMetric").putObject("scorePercentiles").put("50.0", 0);
            return step("time " + queue, group, new Fork(steps.size() + 1, json));
        }

        private <T> Outcome<T> step(String name, Group group, T value) {
            if (steps.size() == killedAt) {
                throw new CancellationException();
            }
            Integer exit = exits.get(steps.size());
            steps.add(name);
            String output =
                    "Exception in thread \"main\" dev.timerlab.bench.harness.virtual.WrongFiring: timer 3 fired 5 ns early\n\tat x";
            return exit == null ? new Outcome.Done<>(value) : Outcome.ended(exit, output, group);
        }
    }
}
