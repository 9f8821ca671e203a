package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.report.Looks;
import dev.timerlab.bench.report.page.Page;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Two runs compared, cell by cell. */
public final class RunDiff {
    /** The heading of its page. */
    public static final String TITLE = "Before and after";

    private final Run before;
    private final Run after;
    private final Tolerance tolerance;
    private final Changes changes;
    private final Map<String, Look> looks;

    /** Throws a {@link BadInputException} if no cell is finished in both runs. */
    public RunDiff(Run before, Run after, Tolerance tolerance) {
        this.before = before;
        this.after = after;
        this.tolerance = tolerance;
        changes = new Changes(before, after, tolerance);
        if (changes.all().isEmpty()) {
            throw new BadInputException("the two runs have no finished cell in common: the first has " + sample(before)
                    + ", and the second " + sample(after));
        }
        looks = Looks.of(
                after.cells().stream().map(result -> result.cell().queue()).toList());
    }

    /** Whether a cell is slower, or was ok and now fails. */
    public boolean hasRegression() {
        return changes.all().stream().anyMatch(change -> change.call().isRegression());
    }

    /** The verdicts for a pull request, with no chart. It needs no font. */
    public String markdown() {
        return page(List.of()).markdown();
    }

    /** The same with its chart. */
    public Page page() {
        return page(List.of(ChangeChart.of(changes.all(), looks, tolerance)));
    }

    private Page page(List<Figure> figures) {
        Map<Boolean, List<Change>> changed = changes.all().stream()
                .collect(Collectors.partitioningBy(change -> change.call().isChange()));
        Table differences = Differences.table(before.info(), after.info());
        Table unmatched = ChangeTables.unmatched(before, after);
        List<String> sentences = new ArrayList<>();
        sentences.add(Words.count(changes.all().size(), "cell") + ": "
                + Words.list(ChangeVerdict.tally(
                        changes.all().stream().map(Change::call).toList())) + ".");
        if (!differences.rows().isEmpty()) {
            sentences.add("The runs differ in "
                    + Words.list(differences.rows().stream()
                            .map(row -> row.get(0).rest())
                            .distinct()
                            .toList()) + ", so a change need not be the code's doing.");
        }
        if (!unmatched.rows().isEmpty()) {
            sentences.add("Some cells are finished in only one run, and are not judged.");
        }
        sentences.addAll(Caveats.of(changes, tolerance));
        List<Table> tables = List.of(
                ChangeTables.cells(
                        "changed", "Cells that changed", false, changed.getOrDefault(true, List.of()), looks),
                differences,
                unmatched,
                ChangeTables.cells(
                        "others", "Cells with no clear change", true, changed.getOrDefault(false, List.of()), looks));
        return new Page(
                TITLE,
                "Before: " + describe(before.info()) + " · After: " + describe(after.info()),
                List.of(new Section(
                        "verdict",
                        hasRegression() ? "Regression" : "No regression found",
                        sentences,
                        figures,
                        tables)));
    }

    private static String describe(RunInfo info) {
        return "build " + info.build() + ", " + info.started();
    }

    private static String sample(Run run) {
        Set<Cell> cells = Changes.finished(run).keySet();
        return cells.stream()
                .findFirst()
                .map(cell ->
                        Words.oneLine(cell.label()) + (cells.size() > 1 ? " and " + (cells.size() - 1) + " more" : ""))
                .orElse("none");
    }
}
