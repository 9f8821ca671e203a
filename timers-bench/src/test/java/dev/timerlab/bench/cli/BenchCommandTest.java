package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.Workloads;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.trace.Samples;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command as a user meets it, with real child JVMs. */
class BenchCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path temp;

    @Test
    void timesAUsersTraceAndStoresNothingOfTheirMachine() throws IOException {
        Path trace = Files.writeString(temp.resolve("my trace.csv"), Samples.EXAMPLE);
        assertThat(bench("--queue", "radix-wheel", "--trace", trace.toString())).isZero();

        CellResult result = stored().cells().get(0);
        assertThat(result.cell().comparison()).isEqualTo(new Comparison("my trace.csv", 2, "g1"));
        assertThat(result.status()).isEqualTo(Status.OK);
        assertThat(result.values().get(0)).isPositive();
        assertThat(result.forks().get(0).slices()).isNotEmpty();
        assertThat(result.passes().figures())
                .containsKeys(Metric.CPU_NS_PER_OP, Metric.COLLECTIONS, Metric.MAX_TURN_NS);
        assertThat(result.passes().retainedBytesPerTimer()).isPositive();
        assertThat(stored().profiles()).singleElement().matches(profile -> profile.fires() > 0);
        assertThat(err.toString()).startsWith("Plan: 1 cell ").contains("Estimate: ", "[100%");
        assertThat(out.toString()).contains("radix-wheel").endsWith("index.html" + System.lineSeparator());
        for (String file : new String[] {"run.json", "jmh.json", "results.csv", "report.md"}) {
            assertThat(dir().resolve(file)).content().doesNotContain(temp.toString(), System.getProperty("java.home"));
        }

        assertThat(execute("bench", "--out", dir().toString(), "--resume")).isEqualTo(2);
        Files.writeString(trace, Samples.EXAMPLE.replace("9000", "9001"));
        assertThat(bench("--queue", "radix-wheel", "--trace", trace.toString(), "--resume"))
                .isEqualTo(2);
        assertThat(err.toString()).contains("give its options again", "different plan");
    }

    @Test
    void aPeerThatRunsOutOfTimeIsAResultAndResumingNeedsNoOptions() {
        assertThat(bench("--queue=jdk-priority-queue", "--workload=keepalive", "--size=300k", "--time-limit=1"))
                .isZero();
        Run first = stored();
        assertThat(first.cells()).extracting(CellResult::status).containsExactly(Status.TIMEOUT);
        assertThat(execute("bench", "--out", dir().toString(), "--resume")).isZero();
        assertThat(stored()).isEqualTo(first);
    }

    @Test
    void aShardOfASweepStoresOnlyItsOwnCellsAndResumes() {
        assertThat(bench(
                        "--queue=hashed-wheel[tick=1ms slots=64]",
                        "--workload=hold",
                        "--set=mean=1s,2s",
                        "--shard=2/2"))
                .isZero();
        Run first = stored();
        assertThat(first.cells()).singleElement().satisfies(result -> {
            assertThat(result.cell().comparison().workload()).isEqualTo("hold[mean=2s]");
            assertThat(result.passes().resolutionNs()).isEqualTo(1 << 19);
        });
        assertThat(execute("bench", "--out", dir().toString(), "--resume")).isZero();
        assertThat(stored()).isEqualTo(first);
    }

    @Test
    void aShardWithNothingToDoEndsCleanly() {
        assertThat(bench("--workload=hold", "--shard=2/2")).isZero();
        assertThat(out.toString()).contains("nothing to do");
        assertThat(stored().cells()).isEmpty();
        assertThat(stored().info().plan().shard().others()).hasSize(1);
    }

    @Test
    void retainedBytesAreRightWithAndWithoutCompressedReferences() {
        assertThat(bench("--queue=netty-heap", "--workload=hold", "--size=1k", "--gc=g1,z"))
                .isZero();
        // A node has 24 bytes more than a bare owner, and the heap's array has some 1,100 to 1,300 references.
        assertThat(stored().cells().get(0).passes().retainedBytesPerTimer()).isBetween(28.0, 30.0);
        assertThat(stored().cells().get(1).passes().retainedBytesPerTimer()).isBetween(32.0, 35.0);
    }

    @Test
    void aQueueIsWeighedWhenItIsFullThoughTheWorkloadEndsEmpty() {
        assertThat(bench("--queue=jdk-treemap", "--workload=burst,grpc", "--size=1k"))
                .isZero();
        // A timer adds 16 bytes to its owner, and has an entry of 40 bytes only while it is pending.
        assertThat(stored().cells())
                .hasSize(2)
                .allSatisfy(cell ->
                        assertThat(cell.passes().retainedBytesPerTimer()).isBetween(54.0, 58.0));
    }

    @Test
    void requestsAllocateTheirOwnersAndAreCollectedDuringTheMeasurement() {
        assertThat(bench("--queue=radix-wheel", "--workload=request-timeout,hold", "--size=100k", "--heap=128m"))
                .as(() -> out + "\n" + err)
                .isZero();
        Passes requests = stored().cells().get(0).passes();
        Passes longLived = stored().cells().get(1).passes();

        assertThat(requests.allocBytesPerOp()).isGreaterThanOrEqualTo(16);
        assertThat(requests.figure(Metric.COLLECTIONS).orElseThrow()).isPositive();
        assertThat(longLived.allocBytesPerOp()).isLessThan(1);
    }

    @Test
    void oneOfOurQueuesRunningOutOfMemoryFailsTheRun() {
        assertThat(bench("--queue=radix-wheel", "--workload=hold", "--size=10m", "--heap=32m"))
                .isOne();
        assertThat(stored().cells()).extracting(CellResult::status).containsExactly(Status.OUT_OF_MEMORY);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--queue=heap | unknown queue 'heap'; choose from red-black-tree, binary-heap",
                "--workload=web | unknown workload 'web'; choose from keepalive, request-timeout",
                "--gc=cms | unknown collector 'cms'; choose from g1, g1-tenured, parallel, z",
                "--size=1,000 | bad size '000'",
                "--size=, | --size needs a value",
                "--forks=0 | --forks must be from 1 to 100",
                "--heap=2 | bad heap '2'",
                "--format=csv | --format goes with --trace",
                "--trace=no-such.csv | no-such.csv",
                "--shard=2 | bad shard '2': give I/N",
                "--set=period=1s | --set period applies to none",
                "--plugin=no-such.jar | no-such.jar",
                "--sise=1k | --size"
            })
    void badArgumentsAreReportedBeforeAnythingIsWritten(String argument, String message) {
        assertThat(bench(argument)).isEqualTo(2);
        assertThat(err.toString()).contains(message).doesNotContain("Exception", "\tat ");
        assertThat(dir()).doesNotExist();
    }

    @Test
    void aBrokenTraceIsReportedWithItsLine() throws IOException {
        Path trace = Files.writeString(temp.resolve("t.csv"), Samples.EXAMPLE.replace("reschedule", "snooze"));
        assertThat(bench("--trace", trace.toString())).isEqualTo(2);
        assertThat(err.toString()).contains("line 4", "snooze").hasLineCount(1);
    }

    @Test
    void anUnwritableFolderIsReportedBeforeAnyTiming() throws IOException {
        Files.createFile(dir());
        assertThat(bench()).isEqualTo(2);
        assertThat(err.toString()).contains("is not a folder").hasLineCount(1);
    }

    @Test
    void listNamesEverything() {
        assertThat(execute("list")).isZero();
        assertThat(out.toString())
                .contains(Subjects.names())
                .contains(Workloads.names())
                .contains("tick=1048576ns", "tick=tuned", "cancel-share=0.99", "bimodal");
    }

    private Path dir() {
        return temp.resolve("run");
    }

    private Run stored() {
        return new RunFolder(dir()).read();
    }

    private int bench(String... options) {
        return execute(Stream.concat(Stream.of("bench", "--preset=smoke", "--out=" + dir()), Stream.of(options))
                .toArray(String[]::new));
    }

    private int execute(String... arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
    }
}
