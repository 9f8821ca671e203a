package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.report.page.Page;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Section.Foldout;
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
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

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
    void thePageHasEveryChartAndTheMarkdownThoseOfTheTopLevels() throws IOException {
        assertThat(Report.write(SampleRuns.oneCell(), dir, true)).isEqualTo(dir.resolve("index.html"));

        assertThat(charts())
                .containsExactlyInAnyOrder(
                        "cost_hold_g1.png",
                        "cost_hold_g1.svg",
                        "slices_hold_1000_g1.svg",
                        "pauses_hold_1000_g1.svg",
                        "memory_hold_1000_g1.svg");
        assertThat(read("report.md")).containsOnlyOnce("](charts/").contains("](charts/cost_hold_g1.png)");
        assertThat(read("index.html"))
                .contains(Report.page(SampleRuns.oneCell()).figures().get(0).inlineSvg())
                .containsPattern("(?s)(data-packed=\"[^\"]+\".*){3}")
                .doesNotContain("http:", "https:", "index.html");
    }

    @Test
    void opensWithOneChartAndFoldsEachWorkload() {
        List<Section> sections = Report.page(SampleRuns.quick()).sections();

        assertThat(sections).extracting(Section::id).containsExactly("answer", "chooser", "workloads", "method");
        assertThat(sections.get(0).figures()).extracting(Figure::name).containsExactly("speed-up");
        assertThat(sections.get(2).foldouts()).hasSize(5).noneMatch(Foldout::open);
    }

    @Test
    void aSizeThatOneWorkloadAloneHasGetsARowAndNoPanel() {
        CellResult[] cells = SampleRuns.quick().cells().stream()
                .map(cell -> cell.cell().comparison().workload().equals("nginx")
                        ? SampleRuns.moved(cell, "nginx", 128, "g1")
                        : cell)
                .toArray(CellResult[]::new);

        assertThat(Report.page(SampleRuns.of(3, cells)).figures().get(0).inlineSvg())
                .contains(">nginx at 128<", ">1,000 timers<", ">100,000 timers<")
                .doesNotContain(">128 timers<");
    }

    @Test
    void describesAWorkloadByItsEventsAndDelays() {
        assertThat(Report.page(SampleRuns.smoke()).markdown())
                .contains(
                        "At 1,000 timers, its events are 12.8% schedules, 76.6% reschedules, 6.4% cancellations and 4.3% firings."
                                + " At least nine in ten delays are between 100 ms and 178 ms.");
    }

    @Test
    void showsCollectorsSideBySide() {
        Page page = Report.page(SampleRuns.collectors());

        assertThat(page.figures())
                .extracting(Figure::getTitle)
                .doesNotHaveDuplicates()
                .contains(
                        "Cost by collector: hold at 1,000 timers",
                        "How many times as fast radix-wheel is at 10,000,000 timers, by collector");
        assertThat(page.markdown()).contains("The recommendation is for G1, JDK 17.0.15", "| ZGC | 17.0.15 | 2 |");
    }

    @Test
    void theReportOfTheLargestStudyStaysSmall() throws IOException {
        Report.write(SampleRuns.study(), dir, false);

        try (Stream<Path> files = Files.walk(dir)) {
            assertThat(files.mapToLong(file -> file.toFile().length()).sum()).isLessThan(5_000_000);
        }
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
                .contains(
                        "Pauses: hold, 1,000 timers, G1, JDK 25.0.3",
                        "Pauses: hold, 10,000,000 timers, G1, JDK 17.0.15");
        assertThat(page.markdown())
                .contains("| no-op | G1 | 25.0.3 |", "| no-op | G1 | 17.0.15 |", "2 different machines or JDKs");
    }

    @Test
    void aStoredRunIsDescribedByTheMethodThatMadeIt() {
        Page old = Report.page(new RunFolder(Path.of("src/test/resources/runs/format-1")).read());
        assertThat(old.markdown())
                .contains("The run is not finished.", "not comparable with those of new runs", "one JVM after another")
                .doesNotContain("Process CPU", "Collections", "raw samples are", "turn with a collection");
        assertThat(Report.page(SampleRuns.quick()).markdown())
                .contains("take turns in short slices")
                .doesNotContain("not comparable");
    }

    @Test
    void showsEveryMetricAndEachCellsForks() {
        Fork fork = new Fork(Map.of(
                Metric.NS_PER_OP, 20.0, Metric.CPU_NS_PER_OP, 33.0, Metric.COLLECTIONS, 4.0, Metric.GC_TURN_NS, 7e6));
        CellResult longer = SampleRuns.timed("radix-wheel", 1, 20.0, 20.0, 20.0).withFork(fork, 3);
        Page page = Report.page(SampleRuns.of(3, longer, SampleRuns.timed("netty-heap", 1, 50.0, 50.0, 50.0)));
        assertThat(page.markdown())
                .contains(Metric.of(RunKind.MATRIX).stream()
                        .filter(metric -> metric != Metric.UNORDERED_TIES)
                        .map(Metric::title)
                        .toList())
                .contains(
                        "3 to 4 forks per cell",
                        "| radix-wheel | G1 | exact | 20 | 20 to 20 | 4 | 1.00× | faster |",
                        "| 33 | 7 ms | 4 |");
    }

    @Test
    void everyTopicHasAnIntroductionOrNotesInWholeSentences() {
        Run run = SampleRuns.oneCell();
        Set<Topic> charts = Set.of(Topic.SPEED_UP, Topic.COST, Topic.SLICES, Topic.PAUSES, Topic.MEMORY);
        for (Topic topic : Topic.values()) {
            assertThat(
                            charts.contains(topic)
                                    ? topic.notes(ComparisonResult.of(run))
                                    : topic.section(run.info().plan(), List.of())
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

        assertThat(charts()).isEmpty();
        assertThat(read("report.md")).contains("| radix-wheel | G1 |  | pending |  | 0 |");
    }

    @Test
    void everySubjectKeepsItsColourInAnImage() throws IOException {
        List<ComparisonResult> comparisons = ComparisonResult.of(SampleRuns.quick());
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(
                CostCharts.againstSize(comparisons.subList(0, 2)).png()));
        Set<Integer> colours = IntStream.of(
                        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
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

        assertThat(looks).hasSize(20).extracting(Look::rgb).doesNotHaveDuplicates();
        assertThat(looks).extracting(look -> look.shape() + " " + look.solid()).doesNotHaveDuplicates();
    }

    @Test
    void aUsersTextStaysText() throws Exception {
        Report.write(SampleRuns.awkward(), dir, true);

        assertThat(read("index.html")).contains("&lt;img src=x&gt; &amp;").doesNotContain("<img");
        assertThat(read("report.md"))
                .contains("| =1+1 \\<img src=x\\> \\& \"a,b\" \\| \\*c\\* \\[d\\](e) ../\\\\Größe end |")
                .contains("<summary>=1+1 &#60;img src=x&#62; &#38; ");
        assertThat(read("tables/answers.csv")).contains("\n\"'=1+1 <img");
        assertThat(charts()).allMatch(name -> name.matches("[a-z0-9_-]+\\.(png|svg)"));
        for (String chart :
                charts().stream().filter(name -> name.endsWith(".svg")).toList()) {
            Document svg = DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .parse(dir.resolve("charts/" + chart).toFile());
            assertThat(svg.getElementsByTagName("img").getLength()).isZero();
            assertThat(svg.getDocumentElement().getTextContent()).contains("radix-wheel");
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

        assertThat(charts()).containsExactly("cost_mine_g1.png");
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
