package dev.timerlab.bench.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.LatencyRuns;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.Status;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of a run's JVMs and what becomes of their results, with scripted JVMs. */
class RoundRunnerTest {
    private static final List<String> ALL_STEPS = List.of(
            "check radix-wheel netty-heap unsorted-list",
            "time radix-wheel netty-heap unsorted-list",
            "time netty-heap unsorted-list radix-wheel",
            "time unsorted-list radix-wheel netty-heap");

    private ScriptedSuite suite = suite(1_000);

    @TempDir
    Path dir;

    @Test
    void everySubjectIsCheckedAndThenTimedInRotatingRounds() throws IOException {
        Run run = run(false);

        assertThat(suite.steps).isEqualTo(ALL_STEPS);
        assertThat(run.cells()).extracting(CellResult::status).containsOnly(Status.OK);
        assertThat(run.cells().get(0).values()).containsExactly(110.0, 111.0, 112.0);
        assertThat(run.cells().get(0).passes().figure(Metric.COLLECTIONS)).contains(6.0);
        assertThat(new RunFolder(dir).read()).isEqualTo(run);
        assertThat(run.hasFailed()).isFalse();
        JsonNode entry = jmhJson().get(0);
        assertThat(entry.at("/params/queue").asText()).isEqualTo("radix-wheel");
        assertThat(entry.at("/primaryMetric/rawData")).hasToString("[[110.0],[111.0],[112.0]]");
        assertThat(entry.at("/primaryMetric/score").asDouble()).isEqualTo(111);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void aKilledRunGoesOnWhereItStoppedAndRepeatsNothing(int step) throws IOException {
        suite.killedAt = step;
        assertThatThrownBy(() -> run(false)).isInstanceOf(CancellationException.class);
        assertThat(new RunFolder(dir).read().cells())
                .allMatch(result -> result.forks().size() == Math.max(0, step - 1));

        suite.killedAt = -1;
        assertThat(run(true).cells()).extracting(CellResult::status).containsOnly(Status.OK);
        assertThat(suite.steps).isEqualTo(ALL_STEPS);
        assertThat(jmhJson().findValuesAsText("forks")).containsExactly("3", "3", "3");
    }

    @Test
    void aRoundThatReachedEveryFileButTheResultsIsNotCountedTwice() throws IOException {
        suite.killedAt = 3;
        assertThatThrownBy(() -> run(false)).isInstanceOf(CancellationException.class);
        String beforeTheLastRound = Files.readString(dir.resolve("results.csv"));
        suite.killedAt = -1;
        Run whole = run(true);
        Files.writeString(dir.resolve("results.csv"), beforeTheLastRound);

        assertThat(run(true)).isEqualTo(whole);
        assertThat(jmhJson().findValuesAsText("forks")).containsExactly("3", "3", "3");
    }

    @Test
    void withLittleMemoryFewerJvmsAreAliveAndEachBatchIsStored() {
        suite.jvmsAtOnce = 2;
        suite.killedAt = 3;
        assertThatThrownBy(() -> run(false)).isInstanceOf(CancellationException.class);

        assertThat(suite.steps)
                .containsExactly("check radix-wheel", "check netty-heap unsorted-list", "time radix-wheel");
        assertThat(new RunFolder(dir).read().cells())
                .extracting(result -> result.forks().size())
                .containsExactly(1, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"24000, 512, 28", "4000, 2048, 1", "8000, 2048, 2", "100, 256, 1"})
    void theLiveJvmsFitTheMemory(long availableMegabytes, long heap, int jvms) {
        assertThat(new MemoryBudget(availableMegabytes << 20).jvms(heap)).isEqualTo(jvms);
    }

    @ParameterizedTest
    @CsvSource({
        "0, radix-wheel, FAILED, true",
        "0, netty-heap, FAILED, true",
        "0, radix-wheel, TIMEOUT, true",
        "2, netty-heap, TIMEOUT, false",
        "3, radix-wheel, OUT_OF_MEMORY, true",
        "0, unsorted-list, OUT_OF_MEMORY, false"
    })
    void aCellThatEndsBadlyHasNoTimeAndTheRunGoesOn(int step, String subject, Status status, boolean fails)
            throws IOException {
        suite.endings.put(step + " " + subject, new Answer.Ended<>(status, "why"));
        Run run = run(false);

        assertThat(run.cells())
                .filteredOn(result -> result.status() != Status.OK)
                .singleElement()
                .satisfies(result -> {
                    assertThat(List.of(result.name(), result.status(), result.detail()))
                            .containsExactly(subject, status, "why");
                    assertThat(result.estimate(Metric.NS_PER_OP)).isEmpty();
                });
        assertThat(jmhJson()).hasSize(2);
        assertThat(run.hasFailed()).isEqualTo(fails);
    }

    @Test
    void aJvmEndedFromOutsideIsNotHeldAgainstItsSubject() {
        suite.endings.put("1 netty-heap", new Answer.Ended<>(Status.FAILED, "a signal", true));

        assertThat(run(false).cells()).extracting(CellResult::status).containsOnly(Status.OK);
        assertThat(suite.steps.get(2)).isEqualTo(suite.steps.get(1));
    }

    @Test
    void aBaselineIsSkippedAtSizesItIsNotMeantFor() {
        suite = suite(1_001);

        assertThat(run(false).cells().get(2).status()).isEqualTo(Status.SKIPPED);
        assertThat(suite.steps).noneMatch(step -> step.contains("unsorted-list"));
    }

    @Test
    void aStoredRunIsNeverWrittenOver() throws IOException {
        Run stored = run(false);
        assertThatThrownBy(() -> run(false))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("--resume");

        String info = Files.readString(dir.resolve("run.json"));
        Files.writeString(dir.resolve("run.json"), info.replace(stored.info().build(), "other"));
        assertThatThrownBy(() -> run(true)).hasMessageContaining("different build");

        Files.writeString(dir.resolve("run.json"), info);
        suite = suite(100);
        assertThatThrownBy(() -> run(true)).hasMessageContaining("different plan");
        suite = latency();
        assertThatThrownBy(() -> run(true)).hasMessageContaining("it is a matrix run");
        assertThat(new RunFolder(dir).read()).isEqualTo(stored);
    }

    @Test
    void aUsersOwnPageIsNeverWrittenOver() throws IOException {
        Path page = Files.writeString(dir.resolve("index.html"), "mine");

        assertThatThrownBy(() -> run(true)).hasMessageContaining("already has index.html");
        assertThat(page).hasContent("mine");
    }

    @Test
    void aRunWithoutItsResultsStartsAfreshOnlyIfNoTimingWouldBeLost() throws IOException {
        suite.killedAt = 0;
        assertThatThrownBy(() -> run(false)).isInstanceOf(CancellationException.class);
        Files.delete(dir.resolve("results.csv"));
        suite.killedAt = -1;
        assertThat(run(true).cells()).extracting(CellResult::status).containsOnly(Status.OK);

        Files.delete(dir.resolve("results.csv"));
        Path info = dir.resolve("run.json");
        Files.writeString(info, Files.readString(info).replace("\"started\" : \"2", "\"started\" : \"1"));
        assertThatThrownBy(() -> run(true)).hasMessageContaining("already has run.json");
        assertThat(jmhJson()).hasSize(3);
    }

    @Test
    void aLatencyRunHasOneJvmAtATimeAndResumesInTheSameWay() {
        suite = latency();
        suite.killedAt = 3;
        assertThatThrownBy(() -> run(false)).isInstanceOf(CancellationException.class);
        suite.killedAt = -1;
        Run run = run(true);

        assertThat(suite.steps)
                .containsExactly("time netty-timer", "time kafka-timer", "time kafka-timer", "time netty-timer");
        assertThat(new RunFolder(dir).read()).isEqualTo(run);
        assertThat(dir.resolve("run.json")).content().doesNotContain("/");
    }

    @Test
    void progressGoesByTimeAndEndsAtAHundred() {
        StringWriter err = new StringWriter();
        Request request = Request.preset("smoke")
                .queues("radix-wheel", "unsorted-list")
                .workloads("keepalive")
                .sizes(100, 1_000_000);
        RoundRunner.run(ScriptedSuite.of(request), new RunFolder(dir), false, new PrintWriter(err));
        List<Integer> percents = err.toString()
                .lines()
                .filter(line -> line.contains("fork 1:"))
                .map(line -> Integer.parseInt(line.substring(1, 4).strip()))
                .toList();

        assertThat(percents).hasSize(3).endsWith(100);
        assertThat(percents.get(1)).isBetween(1, 49);
    }

    private static ScriptedSuite suite(int size) {
        return ScriptedSuite.of(Request.preset("quick")
                .queues("radix-wheel", "netty-heap", "unsorted-list")
                .workloads("hold")
                .sizes(size)
                .forks(3));
    }

    private static ScriptedSuite latency() {
        return new ScriptedSuite(new RealTimeSuite(LatencyRuns.empty("rpc-own", 2, "netty-timer", "kafka-timer")
                .info()
                .plan()));
    }

    private JsonNode jmhJson() throws IOException {
        return new ObjectMapper().readTree(dir.resolve("jmh.json").toFile());
    }

    private Run run(boolean resume) {
        return suite.run(dir, resume);
    }
}
