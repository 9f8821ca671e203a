package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.report.Looks;
import dev.timerlab.bench.report.page.Page;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Before and after, cell by cell: two stored runs, or the two builds of a race. */
public final class RunDiff {
    /** The name of its page's only chart. */
    static final String CHART = "changes";

    private final List<Change> changes;
    private final double threshold;
    private final String subtitle;
    private final List<String> notes;
    private final List<Table> context;
    private final Map<String, Look> looks;

    private RunDiff(List<Change> changes, double threshold, String subtitle, List<String> notes, List<Table> context) {
        this.changes = changes;
        this.threshold = threshold;
        this.subtitle = subtitle;
        this.notes = notes;
        this.context = context;
        looks = Looks.of(changes.stream().map(change -> change.cell().queue()).toList());
    }

    /** Compares two stored runs, and throws a {@link BadInputException} if they cannot be compared. */
    public static RunDiff of(Run before, Run after, Tolerance tolerance) {
        requireAlike(before.info(), after.info());
        List<CellPair> pairs = CellPair.of(before, after);
        if (pairs.isEmpty()) {
            throw new BadInputException("the two runs have no finished cell in common: the first has " + sample(before)
                    + ", and the second " + sample(after));
        }
        RunChanges changes = new RunChanges(pairs, tolerance);
        Table differences = Differences.table(before.info(), after.info());
        Table unmatched = ChangeTables.unmatched(before, after);
        return new RunDiff(
                changes.all(),
                tolerance.threshold(),
                "Before: " + describe(before.info()) + " · After: " + describe(after.info()),
                ChangeNotes.ofRuns(pairs, changes.drift(), tolerance, differences, unmatched),
                List.of(differences, unmatched));
    }

    /** Compares the two builds of a race, at the threshold that it was planned with. It must have timed a cell. */
    public static RunDiff ofRace(Run race) {
        if (race.byComparison().values().stream().flatMap(List::stream).noneMatch(cell -> cell.status() == Status.OK)) {
            throw new BadInputException("no cell could be timed in either build, so there is nothing to compare");
        }
        RunInfo info = race.info();
        return new RunDiff(
                RaceChanges.of(race),
                RaceChanges.threshold(race),
                "A race of two builds, " + info.started() + " · JDK "
                        + info.machine().java() + " · " + info.machine().hardware(),
                ChangeNotes.ofRace(race),
                List.of());
    }

    /** Refuses a folder in which the page would replace anything but an earlier page of this kind. */
    public static void requireRoom(Path dir) {
        RunFolder folder = new RunFolder(dir);
        if (folder.holdsRun()) {
            throw new BadInputException(
                    dir + " holds a run, whose report would be lost; choose another folder for --out");
        }
        Path drawn = dir.resolve("charts/.drawn");
        if (!Files.exists(drawn) || WholeFiles.read(drawn).lines().noneMatch((CHART + ".png")::equals)) {
            folder.requireNoPage();
        }
    }

    /** Whether a cell is slower, or was ok and now fails. */
    public boolean hasRegression() {
        return changes.stream().anyMatch(change -> change.verdict().isRegression());
    }

    /** The verdicts for a pull request, with no chart. It needs no font. */
    public String markdown() {
        return page(List.of()).markdown();
    }

    /** The same with its chart. */
    public Page page() {
        return page(List.of(ChangeChart.of(changes, looks, threshold)));
    }

    private Page page(List<Figure> figures) {
        List<String> paragraphs = new ArrayList<>();
        paragraphs.add(Units.count(changes.size(), "cell") + ": " + Units.list(ChangeVerdict.tally(changes)) + ".");
        long untimed = changes.stream()
                .filter(change ->
                        change.before().status() != Status.OK && change.after().status() != Status.OK)
                .count();
        if (untimed > 0) {
            paragraphs.add("In " + Units.count(untimed, "cell")
                    + " there is no time either before or after, so only the status is compared.");
        }
        paragraphs.addAll(notes);
        List<Table> tables = new ArrayList<>();
        tables.add(ChangeTables.cells("changed", "Cells that changed", false, changed(true), looks));
        tables.addAll(context);
        tables.add(ChangeTables.cells("others", "Cells with no clear change", true, changed(false), looks));
        String heading = hasRegression() ? "Regression" : "No regression found";
        return new Page(
                "Before and after", subtitle, List.of(new Section("verdict", heading, paragraphs, figures, tables)));
    }

    private List<Change> changed(boolean wanted) {
        return changes.stream()
                .filter(change -> change.verdict().isChange() == wanted)
                .toList();
    }

    private static void requireAlike(RunInfo before, RunInfo after) {
        if (before.kind() != after.kind()) {
            throw new BadInputException("cannot compare a " + before.kind().label() + " run with a "
                    + after.kind().label() + " run: they measure different things");
        }
        if (before.kind() == RunKind.LATENCY) {
            throw new BadInputException(
                    "cannot compare latency runs: compare judges the time per operation, which only bench measures");
        }
        Plan.Method first = before.plan().method();
        Plan.Method second = after.plan().method();
        if (first != second) {
            throw new BadInputException(
                    "cannot compare runs of different methods, because the method changes the costs: '"
                            + first.description() + "' and '" + second.description()
                            + "'. Measure the older one again, or give the two builds' jars to race them");
        }
    }

    private static String describe(RunInfo info) {
        return "build " + info.build() + ", JDK " + info.machine().jdk() + ", " + info.started();
    }

    private static String sample(Run run) {
        Set<Cell> cells = CellPair.finished(run).keySet();
        return cells.stream()
                .findFirst()
                .map(cell -> Terminal.oneLine(cell.label())
                        + (cells.size() > 1 ? " and " + (cells.size() - 1) + " more" : ""))
                .orElse("none");
    }
}
