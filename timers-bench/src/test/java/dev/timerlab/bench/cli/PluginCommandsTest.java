package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.subject.Jars;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.trace.Samples;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A researcher's jar in each command, with real child JVMs. */
class PluginCommandsTest {
    /** With {@code ties=any} it says that it ignores their order, and with {@code ties=lost} it does not say so. */
    private static final String QUEUE = """
            package my;
            import java.util.*;
            public class Sorted<T> extends dev.timerlab.queue.ClassicQueue<T> {
                private final String ties;
                private final TreeSet<Integer> timers = new TreeSet<>(this::compare);
                public Sorted(Map<String, String> settings) {
                    System.out.println("created");
                    ties = settings.getOrDefault("ties", "kept");
                    if (!Set.of("kept", "any", "lost").contains(ties)) throw new IllegalArgumentException("no such ties");
                }
                private int compare(int a, int b) {
                    if (ties.equals("kept") || deadlineAt(a) != deadlineAt(b)) return a == b ? 0 : precedes(a, b) ? -1 : 1;
                    return b - a;
                }
                protected void resize(int capacity) {}
                protected void insert(int timer, long deadline) { timers.add(timer); }
                protected void remove(int timer) { timers.remove(timer); }
                protected int first(long now) { return timers.isEmpty() ? NONE : timers.first(); }
                public boolean ordersTies() { return !ties.equals("any"); }
            }""";

    /** Every timer fires on the same beat, so all deadlines tie, and an event now and then restarts the first. */
    private static final String WORKLOAD = """
            package my;
            public class Beat implements dev.timerlab.bench.PluginWorkload {
                private final long beat;
                public Beat(java.util.Map<String, String> settings) { beat = Long.parseLong(settings.getOrDefault("beatNs", "1000")); }
                public long start(Timers timers, int size, long seed) {
                    for (int timer = 0; timer < size; timer++) timers.set(timer, beat);
                    return beat / 2;
                }
                public long event(Timers timers, long now) { timers.cancel(0); timers.set(0, now + beat / 2); return now + beat; }
                public long fired(int timer, long now) { return now + beat; }
            }""";

    @TempDir
    static Path built;

    private static String jar;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path temp;

    @BeforeAll
    static void buildTheJar() throws IOException {
        jar = Jars.pack(Jars.compile(built, Map.of("Sorted", QUEUE, "Beat", WORKLOAD)))
                .toString();
    }

    @Test
    void benchTimesAndProfilesAQueueWithUnorderedTiesOnTheJarsWorkload() throws IOException {
        Path dir = temp.resolve("run");

        int status = timerlab(
                "bench",
                "--preset=smoke",
                "--queue=Sorted,radix-wheel",
                "--workload=Beat",
                "--set=ties=any",
                "--set=beatNs=500",
                "--profile",
                "--out=" + dir);

        assertThat(status).as("%s%s", out, err).isZero();
        CellResult mine = new RunFolder(dir).read().cells().get(0);
        assertThat(mine.cell())
                .isEqualTo(new Cell("my.Sorted[ties=any]", new Comparison("my.Beat[beatNs=500]", 1_000, "g1")));
        assertThat(mine.passes().ordersTies()).isFalse();
        assertThat(err.toString()).contains("PASS my.Sorted[ties=any] (resolution 1, ties unordered, seed 1)");
        assertThat(out.toString()).contains("The plugin my.Sorted[ties=any] (ties unordered) is ");
        assertThat(mine.profile().hottest()).anyMatch(method -> method.name().matches("(TreeMap|Sorted)\\..*"));
        assertThat(dir.resolve("report.md"))
                .content()
                .contains("## Profiles", mine.profile().hottest().get(0).name());

        Path copy = temp.resolve("copy");
        assertThat(Main.commandLine().setOut(new PrintWriter(out)).execute("report", dir.toString(), "--out=" + copy))
                .isZero();
        assertThat(copy.resolve("report.md")).hasSameTextualContentAs(dir.resolve("report.md"));
        assertThat(RecordingFile.readAllEvents(new RunFolder(copy).recording(mine.cell())))
                .extracting(event -> event.getEventType().getName())
                .contains("jdk.ExecutionSample")
                .doesNotContain("jdk.InitialEnvironmentVariable", "jdk.InitialSystemProperty");
    }

    @Test
    void aValueGoesToThoseThatDeclareItOrElseToThePlugin() {
        Plan plan = Planner.plan(Request.preset("smoke")
                        .plugin(Path.of(jar))
                        .queues("Sorted", "hashed-wheel")
                        .workloads("rpc")
                        .set("TIES=kept,any")
                        .set("slots=64")
                        .set("timeout=2s")
                        .set("otherKey=1")
                        .set("Sorted.latency=7"))
                .plan();

        assertThat(plan.cells())
                .extracting(Cell::queue)
                .containsExactly(
                        "my.Sorted[latency=7 otherKey=1 ties=kept]",
                        "my.Sorted[latency=7 otherKey=1 ties=any]",
                        "hashed-wheel[slots=64]");
        assertThat(plan.workloads()).extracting(WorkloadInfo::name).containsExactly("rpc[timeout=2s]");
    }

    @Test
    void theJarsQueuesAndWorkloadsJoinThePresets() {
        assertThat(Planner.plan(Request.preset("smoke").plugin(Path.of(jar)))
                        .plan()
                        .cells())
                .contains(
                        new Cell("my.Sorted", new Comparison("my.Beat", 1_000, "g1")),
                        new Cell("netty-heap", new Comparison("hold", 1_000, "g1")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --set=ties=kept,odd       | my.Sorted[ties=odd]: no such ties
            --set=beatNs=soon         | my.Beat[beatNs=soon]: java.lang.NumberFormatException
            --queue=Sorted[build=new] | cannot have a setting named 'build'
            --workload=Beet           | rise-and-fall, my.Beat
            --workload=Sorted         | does not implement dev.timerlab.bench.PluginWorkload""")
    void badSettingsAreRefusedBeforeAnythingIsStored(String option, String message) {
        assertThat(timerlab("bench", "--preset=smoke", "--out=" + temp.resolve("run"), option))
                .isEqualTo(2);
        assertThat(err.toString()).contains(message).hasLineCount(1);
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void tiesThatAreLostWithoutSayingSoFailWithATestThatHasTheSettings() {
        assertThat(timerlab("verify", "--queue=Sorted[ties=lost]")).isEqualTo(1);
        assertThat(out.toString()).contains("breaks rule 4", "java.util.Map.of(\"ties\", \"lost\")");
    }

    @Test
    void replayUsesTheJarsOnlyQueueAndRefusesOneThatFails() throws IOException {
        String trace = Files.writeString(temp.resolve("t.csv"), Samples.EXAMPLE).toString();

        assertThat(timerlab("replay", trace, "--queue=Sorted[ties=lost]")).isEqualTo(1);
        assertThat(timerlab("replay", trace, "--queue=Sorted[ties=odd]")).isEqualTo(2);
        assertThat(timerlab("replay", trace, "--json")).isZero();
        assertThat(out.toString()).hasLineCount(1).contains("\"queue\":\"my.Sorted\"", "\"fired\":1,\"pending\":1");
    }

    private int timerlab(String... arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(Stream.of(arguments), Stream.of("--plugin=" + jar))
                        .toArray(String[]::new));
    }
}
