package dev.timerlab.bench.report;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.report.page.Page;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunInfo.Machine;
import dev.timerlab.bench.result.RunKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
        if (run.info().kind() == RunKind.MATRIX) {
            MatrixPage matrix = new MatrixPage(run, comparisons);
            return page(
                    run,
                    comparisons,
                    MatrixPage.TITLE,
                    RunSummary.tallies(comparisons),
                    matrix.answers(),
                    matrix.sections());
        }
        LatencyPage latency = new LatencyPage(run.info().plan(), comparisons);
        return page(run, comparisons, LatencyPage.TITLE, latency.headlines(), latency.answers(), latency.sections());
    }

    /** Every report opens with its answers, and closes with its method and machine. */
    private static Page page(
            Run run,
            List<ComparisonResult> comparisons,
            String title,
            List<String> headlines,
            Table answers,
            List<Section> body) {
        RunInfo info = run.info();
        List<Section> sections = new ArrayList<>();
        sections.add(new Section(
                "answer",
                "The answer",
                Stream.concat(headlines.stream(), RunSummary.caveats(run).stream())
                        .toList(),
                List.of(),
                List.of(answers, Tables.problems(info.kind(), comparisons), MissingCells.table(run))));
        sections.addAll(body);
        sections.add(SetupSections.method(info));
        sections.add(SetupSections.machine(info));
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
        return new Page(title, subtitle, sections);
    }
}
