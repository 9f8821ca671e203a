package dev.timerlab.bench.report;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.report.page.Page;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunInfo.Machine;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the report of either kind of run. The same run gives the same bytes, given the same JDK and fonts. */
public final class Report {
    private Report() {}

    /**
     * Writes {@code index.html}, {@code report.md} and {@code charts/}, and for a matrix run {@code tables/}. Returns the
     * path of the first.
     *
     * @param svg whether to write each chart as SVG too
     * @throws BadInputException if the folder cannot be written, or the machine has no font
     */
    public static Path write(Run run, Path dir, boolean svg) {
        if (run.info().kind() == RunKind.MATRIX) {
            RunFolder folder = new RunFolder(dir);
            List<ComparisonResult> comparisons = ComparisonResult.of(run);
            folder.write("tables/answers.csv", CsvExports.answers(comparisons));
            folder.write("tables/relative-cost.csv", CsvExports.relativeCost(comparisons));
        }
        return page(run).write(dir, svg);
    }

    static Page page(Run run) {
        List<ComparisonResult> comparisons = ComparisonResult.of(run);
        if (run.info().kind() == RunKind.LATENCY) {
            LatencyPage latency = new LatencyPage(run.info().plan(), comparisons);
            Section opening =
                    opening(run, comparisons, latency.paragraphs(), latency.chart(), List.of(latency.services()));
            return page(run.info(), comparisons, LatencyPage.TITLE, List.of(), opening, latency.sections(), "");
        }
        Recommendation advice = Recommendation.of(comparisons);
        Section opening =
                opening(run, comparisons, advice.paragraphs(), MatrixPage.chart(advice), MatrixPage.tables(advice));
        List<Section> body = new MatrixPage(run, comparisons).sections();
        return page(
                run.info(),
                comparisons,
                MatrixPage.TITLE,
                List.of(Decision.table(advice.decisions())),
                opening,
                body,
                Chooser.json(comparisons));
    }

    /** What limits a run's answers, and how much of it is finished. */
    static List<String> caveats(Run run, List<ComparisonResult> comparisons) {
        Map<Status, Long> statuses = run.cells().stream()
                .collect(Collectors.groupingBy(CellResult::status, TreeMap::new, Collectors.counting()));
        return Topic.prose("caveats", Map.of("run", run, "statuses", statuses, "comparisons", comparisons));
    }

    private static Section opening(
            Run run, List<ComparisonResult> comparisons, List<String> advice, List<Figure> chart, List<Table> tables) {
        String terms = String.join(
                " ",
                Topic.prose(
                        "terms",
                        Map.of(
                                "kind",
                                run.info().kind(),
                                "hasFloor",
                                run.cells().stream()
                                        .anyMatch(cell -> run.info().plan().roleOf(cell.name()) == Role.HARNESS))));
        return new Section(
                "answer",
                "Recommendation",
                Stream.concat(advice.stream(), Stream.of(terms + " " + String.join(" ", caveats(run, comparisons))))
                        .toList(),
                chart,
                Stream.concat(tables.stream(), Stream.of(Tables.problems(comparisons), MissingCells.table(run)))
                        .toList());
    }

    /** Every report closes with its method and machine. */
    private static Page page(
            RunInfo info,
            List<ComparisonResult> comparisons,
            String title,
            List<Table> lead,
            Section opening,
            List<Section> body,
            String chooser) {
        List<Section> sections = new ArrayList<>(List.of(opening));
        sections.addAll(body);
        sections.add(SetupSections.of(info));
        String subtitle = String.join(
                " · ",
                "Preset " + info.plan().preset(),
                ComparisonResult.forks(comparisons) + " per cell",
                comparisons.stream().map(ComparisonResult::runtime).distinct().collect(Collectors.joining("; ")),
                Units.list(SetupSections.machines(info).stream()
                        .map(Machine::cpu)
                        .distinct()
                        .toList()),
                info.started());
        return new Page(title, subtitle, lead, sections, chooser);
    }
}
