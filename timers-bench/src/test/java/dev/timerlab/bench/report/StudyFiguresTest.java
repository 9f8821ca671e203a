package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.SampleRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
                "costs run 7 -->\n<!-- end -->"
            })
    void refusesABlockThatItCannotFill(String block) {
        assertThatThrownBy(() -> figures().refreshed("<!-- figures: " + block + "\n"))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theHeadlineCountsOutcomesAndListsEveryLoss() {
        assertThat(figures().markdown("headline run")).isEqualTo("""
                | Against | Live timers | Geometric mean | Worst | Won | Tied | Undecided | Lost |
                | --- | --- | --: | --: | --: | --: | --: | --: |
                | the best exact peer | All sizes | 2.00× | 0.50× | 2 | 0 | 0 | 1 |
                | the best exact peer | 10 | 4.00× | 4.00× | 1 | 0 | 0 | 0 |
                | the best exact peer | 1,000 | 1.41× | 0.50× | 1 | 0 | 0 | 1 |
                | the best peer of any kind | All sizes | 0.40× | 0.25× | 0 | 0 | 0 | 3 |
                | the best peer of any kind | 10 | 0.50× | 0.50× | 0 | 0 | 0 | 1 |
                | the best peer of any kind | 1,000 | 0.35× | 0.25× | 0 | 0 | 0 | 2 |

                `radix-wheel` loses at these numbers of live timers, with its speed-up in parentheses:

                - To `netty-heap` (exact): `rpc` at 1,000 (0.50×).
                - To `caffeine-wheel` (1.05 ms): `hold` at 10 (0.50×) and 1,000 (0.25×).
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
