package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.report.page.Page;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.SampleRuns;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @TempDir
    Path dir;

    private String read(String file) throws IOException {
        return Files.readString(dir.resolve(file));
    }

    private List<String> charts() {
        return Stream.of(dir.resolve("charts").toFile().list())
                .filter(name -> !name.startsWith("."))
                .toList();
    }

    @Test
    void drawsEveryKindOfChartEvenForOneCellOfZeros() throws IOException {
        assertThat(Report.write(SampleRuns.oneCell(), dir, false)).isEqualTo(dir.resolve("index.html"));

        assertThat(charts())
                .containsExactlyInAnyOrder(
                        "relative-cost_g1.png",
                        "cost_hold_g1.png",
                        "slices_hold_g1.png",
                        "pauses_hold_g1.png",
                        "memory_hold_g1.png",
                        "lateness_hold_g1.png",
                        "workload_hold.png");
        for (String chart : charts()) {
            assertThat(read("report.md")).contains("](charts/" + chart + ")");
            assertThat(read("index.html"))
                    .contains(Base64.getEncoder()
                            .encodeToString(
                                    Files.readAllBytes(dir.resolve("charts").resolve(chart))));
        }
    }

    @Test
    void eachCollectorHasChartsOfItsOwn() {
        Run run = SampleRuns.collectors();

        assertThat(Report.page(run).figures())
                .extracting(Figure::getTitle)
                .doesNotHaveDuplicates()
                .contains(
                        "Cost against size: hold, Parallel, JDK 17.0.15",
                        "Pauses: hold, 10,000,000 timers, ZGC, JDK 17.0.15");
    }

    @Test
    void aMergedRunKeepsItsJdksApart() {
        Run run = SampleRuns.collectors();
        RunInfo info = run.info();
        RunInfo.Machine newer = new RunInfo.Machine("25.0.3", "a JVM", "Linux", "a CPU", 2, 1L << 33);
        List<RunInfo.Part> parts = List.of(
                new RunInfo.Part(info.started(), info.machine(), List.of(new Comparison("hold", 10_000_000, "g1"))),
                new RunInfo.Part(info.started(), newer, List.of(new Comparison("hold", 1000, "g1"))));
        Run merged = new Run(
                new RunInfo(
                        info.kind(),
                        info.formatVersion(),
                        info.toolVersion(),
                        info.build(),
                        info.started(),
                        info.machine(),
                        info.plan(),
                        parts),
                run.cells(),
                run.profiles());
        Page page = Report.page(merged);
        assertThat(page.figures()).extracting(Figure::name).doesNotHaveDuplicates();
        assertThat(page.figures())
                .extracting(Figure::title)
                .contains("Cost: hold, 1,000 timers, G1, JDK 25.0.3", "Cost: hold, 10,000,000 timers, G1, JDK 17.0.15");
        assertThat(page.markdown()).contains("| no-op | hold | 1,000 | G1 | 25.0.3 |", "2 different machines or JDKs");
        assertThat(TerminalReport.text(merged)).contains("(G1, JDK 25.0.3)", "(G1, JDK 17.0.15)");
    }

    @Test
    void aStoredRunIsDescribedByTheMethodThatMadeIt() {
        Page old = Report.page(new RunFolder(Path.of("src/test/resources/runs/format-1")).read());
        assertThat(old.markdown())
                .contains(
                        "new runs.\n\nThe run is not finished.",
                        "not comparable with those of new runs",
                        "one JVM after another")
                .doesNotContain("Process CPU", "Collections", "Raw slices", "turn with a collection");
        assertThat(Report.page(SampleRuns.quick()).markdown())
                .contains("take turns in short slices")
                .doesNotContain("not comparable")
                .doesNotContainPattern("\\bties?\\b");
    }

    @Test
    void showsEveryMetricAndEachCellsForks() {
        Fork fork = new Fork(Map.of(
                Metric.NS_PER_OP, 20.0, Metric.CPU_NS_PER_OP, 33.0, Metric.COLLECTIONS, 4.0, Metric.GC_TURN_NS, 7e6));
        CellResult longer = SampleRuns.timed("radix-wheel", 1, 20.0, 20.0, 20.0).withFork(fork, 3);
        Page page = Report.page(SampleRuns.of(3, longer, SampleRuns.timed("netty-heap", 1, 50.0, 50.0, 50.0)));
        assertThat(page.markdown())
                .contains(Metric.of(RunKind.MATRIX).stream().map(Metric::title).toList())
                .contains(
                        "3 to 4 forks per cell",
                        "| 20 | 20 to 20 | 4 | 1.00× | 1.00 to 1.00 | faster | 33 | 4 |",
                        "| 7 ms |");
        assertThat(page.figures()).extracting(Figure::name).contains("cpu_hold_g1");
    }

    @Test
    void everyTopicHasAnIntroductionInWholeSentences() {
        for (Topic topic : Topic.values()) {
            assertThat(topic.section(SampleRuns.oneCell().info().plan(), List.of())
                            .paragraphs())
                    .isNotEmpty()
                    .allMatch(paragraph -> paragraph.matches("[A-Z].*\\."));
        }
    }

    @Test
    void aChartSaysWhichCellsItLacks() {
        Run run = SampleRuns.full();
        Figure burst = Report.page(run).figures().stream()
                .filter(figure -> figure.name().equals("cost_burst_g1"))
                .findFirst()
                .orElseThrow();

        assertThat(burst.notes()).contains("Not timed (out-of-memory): agrona-wheel at 100,000 and 1,000,000.");
        assertThat(burst.png()).isNotEmpty();
    }

    @Test
    void aRunWithNothingFinishedShowsItsPlan() throws IOException {
        Report.write(SampleRuns.nothingFinished(), dir, false);

        assertThat(charts()).containsExactly("relative-cost_g1.png");
        assertThat(read("report.md")).contains("| radix-wheel | hold | 1,000 | G1 | 17.0.15 | pending |  |  |  | 0 |");
    }

    @Test
    void everySubjectKeepsItsColourInAnImage() throws IOException {
        List<ComparisonResult> comparisons = ComparisonResult.of(SampleRuns.quick());
        BufferedImage image = ImageIO.read(
                new ByteArrayInputStream(HeatMap.of(comparisons).get(0).png()));
        Set<Integer> colours = IntStream.of(image.getRGB(0, 0, image.getWidth(), 200, null, 0, image.getWidth()))
                .boxed()
                .collect(Collectors.toSet());

        assertThat(comparisons.get(0).cells())
                .allMatch(cell -> colours.contains(
                        0xFF000000 | comparisons.get(0).look(cell.name()).rgb()));
    }

    @Test
    void everySubjectHasAColourAndAMarkerOfItsOwn() {
        Collection<Look> looks = Looks.of(List.of("com.example.Calendar", "hashed-wheel[tick=1ms]"))
                .values();

        assertThat(looks).hasSize(18).extracting(Look::rgb).doesNotHaveDuplicates();
        assertThat(looks).extracting(look -> look.shape() + " " + look.solid()).doesNotHaveDuplicates();
    }

    @Test
    void aUsersTextStaysText() throws Exception {
        Report.write(SampleRuns.awkward(), dir, true);

        assertThat(read("index.html")).contains("&lt;img src=x&gt; &amp;").doesNotContain("<td>=1+1 <img");
        assertThat(read("report.md"))
                .contains("| =1+1 \\<img src=x\\> \\& \"a,b\" \\| \\*c\\* \\[d\\](e) ../\\\\Größe end |");
        assertThat(read("tables/answers.csv")).contains("\n\"'=1+1 <img");
        assertThat(charts()).allMatch(name -> name.matches("[a-z0-9_-]+\\.(png|svg)"));
        for (String chart :
                charts().stream().filter(name -> name.endsWith(".svg")).toList()) {
            assertThat(read("charts/" + chart))
                    .contains("<svg")
                    .doesNotContain("<img")
                    .doesNotContainPattern("<text(?![^>]*font-size)");
        }
    }

    @Test
    void exportsRatiosPairedByRound() throws IOException {
        Report.write(
                SampleRuns.of(
                        3,
                        SampleRuns.timed("radix-wheel", 1, 8.0, 8.0, 8.0),
                        SampleRuns.timed("netty-heap", 1, 20.0, 20.0, 20.0)),
                dir,
                false);

        assertThat(read("tables/relative-cost.csv"))
                .contains("radix-wheel,1,8,1,1,1,faster,JDK 17.0.15\n")
                .endsWith("hold,1000,g1,netty-heap,1,20,2.5,2.5,2.5,slower,JDK 17.0.15\n");
        assertThat(read("tables/answers.csv"))
                .contains("hold,1000,g1,exact,radix-wheel,netty-heap,2.5,")
                .endsWith(",faster,JDK 17.0.15\n");
    }

    @Test
    void removesItsOwnStaleChartsAndNoOtherFile() throws IOException {
        Report.write(SampleRuns.oneCell(), dir, true);
        Files.writeString(dir.resolve("charts/cost_mine_g1.png"), "the user's");

        Report.write(SampleRuns.nothingFinished(), dir, false);

        assertThat(charts()).containsExactlyInAnyOrder("relative-cost_g1.png", "cost_mine_g1.png");
    }

    @Test
    void theSameRunGivesTheSameBytesInGerman() throws IOException {
        Map<Path, String> english = everythingIn(Locale.US);

        assertThat(everythingIn(Locale.GERMANY))
                .allSatisfy((file, bytes) -> assertThat(bytes.equals(english.get(file)))
                        .as("%s is the same", file)
                        .isTrue());
    }

    private Map<Path, String> everythingIn(Locale locale) throws IOException {
        Locale before = Locale.getDefault();
        Path folder = dir.resolve(locale.getLanguage());
        Locale.setDefault(locale);
        try {
            SampleRuns.store(SampleRuns.smoke(), folder);
            Report.write(SampleRuns.smoke(), folder, true);
            Files.writeString(folder.resolve("summary"), TerminalReport.text(SampleRuns.quick()));
        } finally {
            Locale.setDefault(before);
        }
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(folder.relativize(file), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }
}
