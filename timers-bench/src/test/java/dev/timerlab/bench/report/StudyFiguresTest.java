package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.LatencyRuns;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.SampleRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The figures in the README and the manual are those of the stored runs. {@code -Dfigures=write} makes them so. */
class StudyFiguresTest {
    private static final Path ROOT = Path.of("..");

    @TempDir
    Path dir;

    static List<Path> pages() throws IOException {
        try (Stream<Path> manual = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md"), ROOT.resolve("reports/README.md")), manual.sorted())
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theFiguresAreUpToDate(Path page) throws IOException {
        String fresh = new StudyFigures(ROOT).refreshed(Files.readString(page));
        if ("write".equals(System.getProperty("figures"))) {
            Files.writeString(page, fresh);
        }
        assertThat(Files.readString(page))
                .as("%s; run this test with -Dfigures=write to update it", page)
                .isEqualTo(fresh);
    }

    private StudyFigures figures() {
        SampleRuns.store(RecommendationTest.mixed(), dir.resolve("run"));
        return new StudyFigures(dir);
    }

    @Test
    void replacesWhatIsInABlockAndNothingElse() {
        StudyFigures figures = figures();
        String fresh = figures.refreshed("Before\n<!-- figures: costs run 1000 -->\nstale\n<!-- end -->\nAfter\n");

        assertThat(fresh).isEqualTo("""
                Before
                <!-- figures: costs run 1000 -->

                | Subject | Resolution | hold | rpc |
                | --- | --- | --: | --: |
                | radix-wheel | exact | 20 | 20 |
                | netty-heap | exact | 80 | 10 |
                | caffeine-wheel | 1.05 ms | 5 | 40 |

                <!-- end -->
                After
                """);
        assertThat(figures.refreshed(fresh)).isEqualTo(fresh);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "headline run -->",
                "headlines run -->\n<!-- end -->",
                "costs run -->\n<!-- end -->",
                "pauses run -->\n<!-- end -->",
                "firing run -->\n<!-- end -->",
                "costs run 7 -->\n<!-- end -->"
            })
    void refusesABlockThatItCannotFill(String block) {
        assertThatThrownBy(() -> figures().refreshed("<!-- figures: " + block + "\n"))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theHeadlineHasTwoRowsAndListsEveryLoss() {
        SampleRuns.store(RecommendationTest.withTick(), dir.resolve("tick"));

        assertThat(figures().markdown("headline tick")).isEqualTo("""
                | For | Java | Against | Geometric mean | Worst cell |
                | --- | --- | --- | --: | --- |
                | Exact timers | `TimerQueues.create()` | the best exact peer | **2.00×** | 2.00× on hold at 10 timers |
                | Timers that may be a millisecond late | `TimerQueues.create(Duration.ofMillis(2))` | the best peer of any kind | **1.41×** | 0.50× on rpc at 10 timers |

                - **Exact timers:** `radix-wheel` loses none of 2 comparisons.
                - **Timers that may be a millisecond late:** `radix-wheel[tick=2ms]` loses 1 of 2 comparisons. It loses to `caffeine-wheel` on `rpc` at 10 timers (0.50×).
                """);
        assertThat(figures().markdown("headline run"))
                .contains(
                        "It loses to `caffeine-wheel` on `hold` at 10 timers (0.50×) and 1,000 timers (0.25×). It loses to `netty-heap`");
    }

    @Test
    void theQueueWithATickMeetsPeersOfAnyKindInTheRatiosAndSetups() {
        SampleRuns.store(RecommendationTest.withTick(), dir.resolve("tick"));

        assertThat(figures().markdown("ratios tick"))
                .containsSubsequence(
                        "`radix-wheel` over the best exact peer",
                        "| hold | 2.00× |",
                        "`radix-wheel[tick=2ms]` over the best peer of any kind",
                        "| hold | 4.00× |\n| rpc | **0.50×** |");
        assertThat(figures().markdown("setups tick"))
                .contains(
                        "| radix-wheel against the best exact peer | radix-wheel\\[tick=2ms\\] against the best peer of any kind |")
                .endsWith("| 2 | 2.00× | 1.41× |\n");
    }

    @Test
    void pausesNameTheirClockAndGiveTheWorstOfTheForks() {
        CellResult cell = SampleRuns.pending(new Cell("radix-wheel", new Comparison("hold", 1000, "g1")))
                .withPasses(Choice.passes(SampleRuns.quick().cells().get(6)));
        for (double longest : List.of(2e4, 9e5, 3e4)) {
            cell = cell.withFork(new Fork(Map.of(Metric.NS_PER_OP, 20.0, Metric.MAX_TURN_NS, longest)), 3);
        }
        SampleRuns.store(SampleRuns.of(3, cell), dir.resolve("turns"));

        assertThat(figures().markdown("pauses turns 1000"))
                .contains("| Longest turn, CPU time | Bytes retained per timer |")
                .containsPattern("\\| hold \\| [^|]+ \\| 900 µs \\| [\\d.]+ \\|");
        assertThat(new StudyFigures(Path.of("src/test/resources/runs")).markdown("pauses format-2 10"))
                .contains("Longest turn, wall clock");
    }

    @Test
    void firingGivesTheCpuTimeOfEachSubject() {
        Run run = LatencyRuns.empty("fire-now", 1, "netty-timer", "jdk-executor");
        SampleRuns.store(
                LatencyRuns.with(LatencyRuns.with(run, "netty-timer", 90), "jdk-executor", 250), dir.resolve("fire"));

        assertThat(figures().markdown("firing fire")).isEqualTo("""
                | Subject | fire-now |
                | --- | --: |
                | netty-timer | 90 |
                | jdk-executor | 250 |
                """);
    }

    @Test
    void theRatiosAreByWorkloadAndSize() {
        assertThat(figures().markdown("ratios run"))
                .containsSubsequence(
                        "over the best exact peer",
                        "| Workload | 10 timers | 1,000 timers |",
                        "| hold | 4.00× | 4.00× |\n| rpc |  | **0.50×** |",
                        "over the best peer of any kind",
                        "| hold | **0.50×** | **0.25×** |");
    }

    @Test
    void setupsAreComparedOverTheCellsThatTheyShare() {
        SampleRuns.store(
                SampleRuns.of(
                        3,
                        Stream.of(
                                        RecommendationTest.cell("radix-wheel", 1, "hold", 1000, 10),
                                        RecommendationTest.cell("netty-heap", 1, "hold", 1000, 30))
                                .map(cell -> SampleRuns.moved(cell, "hold", 1000, "z"))
                                .toArray(CellResult[]::new)),
                dir.resolve("other"));

        assertThat(figures().markdown("setups run other"))
                .endsWith("| G1 | 17.0.15 | 1 | 4.00× | 0.25× |\n| ZGC | 17.0.15 | 1 | 3.00× | 3.00× |\n");
    }

    @Test
    void aLatencyRunInTheFirstFormatGivesItsMainTable() {
        assertThat(new StudyFigures(Path.of("src/test/resources/runs")).markdown("latency latency-format-1"))
                .contains("Time per pair, ns", "Median lateness", "\n| timer-scheduler | ");
    }
}
