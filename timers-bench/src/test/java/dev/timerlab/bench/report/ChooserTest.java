package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.RecommendationTest.cell;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.timerlab.TimerQueues;
import dev.timerlab.bench.harness.subject.LibraryQueue;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.SampleRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChooserTest {
    private static final long TICK = 1 << 20;

    private static JsonNode data(Run run) throws IOException {
        return new JsonMapper().readTree(Chooser.json(ComparisonResult.of(run)));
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

    @Test
    void saysWhenTheWinnerCannotBeImportedOrALikelyWinnerWasNotRun() throws IOException {
        JsonNode comparisons = data(SampleRuns.of(
                        3,
                        cell("radix-wheel", 1, "hold", 10, 20),
                        cell("netty-heap", 1, "hold", 10, 40),
                        cell("radix-wheel", 1, "hold", 1000, 20),
                        cell("jdk-treemap", 1, "hold", 1000, 90),
                        cell("caffeine-wheel", TICK, "hold", 1000, 5)))
                .get("comparisons");

        assertThat(comparisons.get(0).findValuesAsText("caveats"))
                .containsExactly("", "caffeine-wheel measured best elsewhere in this run, but has no result here.");
        assertThat(comparisons.get(1).findValuesAsText("caveats"))
                .containsExactly(
                        "",
                        "caffeine-wheel cannot be imported: it is package-private in Caffeine, where it ticks once per second.");
    }

    /** Each of the library's queues wins somewhere, and so does the default with a tick of every order of magnitude. */
    @Test
    void everyLineOfJavaCompiles(@TempDir Path dir) throws IOException {
        List<String> queues = new ArrayList<>(TimerQueues.names());
        Stream.of("2ns", "100ns", "1us", "100us", "2ms", "100ms", "1s", "10s", "1m")
                .forEach(tick -> queues.add("radix-wheel[tick=" + tick + "]"));
        queues.addAll(List.of("hashed-wheel[tick=10s slots=512]", "hierarchical-wheel[tick=100us slots=16]"));
        Run each = SampleRuns.of(
                3,
                queues.stream()
                        .map(queue -> cell(queue, LibraryQueue.named(queue).tickNs(), "on " + queue, 10, 20))
                        .toArray(CellResult[]::new));
        Set<String> lines = new TreeSet<>(data(each).findValuesAsText("java"));
        assertThat(lines).hasSameSizeAs(queues);
        lines.addAll(data(new RunFolder(Path.of("../reports/matrix")).read()).findValuesAsText("java"));
        Recommendation.of(ComparisonResult.of(RecommendationTest.withTick()))
                .decisions()
                .forEach(row -> lines.add("TimerQueue<Runnable> timers = " + row.java() + ";"));

        Path source = Files.writeString(
                dir.resolve("Lines.java"),
                lines.stream()
                        .collect(Collectors.joining(
                                "\n} {\n",
                                "import dev.timerlab.*; import java.time.Duration; class Lines { {\n",
                                "\n} }")));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-Xlint:unchecked,rawtypes", "-Werror", source.toString()))
                .isZero();
    }
}
