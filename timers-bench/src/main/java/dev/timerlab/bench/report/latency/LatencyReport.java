package dev.timerlab.bench.report.latency;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.latency.result.Cell;
import dev.timerlab.bench.latency.result.Fork;
import dev.timerlab.bench.latency.result.LatencyFolder;
import dev.timerlab.bench.latency.result.LatencyRun;
import dev.timerlab.bench.report.page.Page;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a latency run's report. The same run gives the same bytes, given the same JDK and fonts. */
public final class LatencyReport {
    static final String TITLE = "Timers in real time";

    private LatencyReport() {}

    /** Whether a folder holds a latency run, even a damaged one, and not the matrix's. */
    public static boolean recognises(Path dir) {
        return new LatencyFolder(dir).holdsRun();
    }

    /**
     * Rebuilds the report of a stored run, finished or not, and returns the path of its page.
     *
     * @param out where to write it: the run's folder, or one with no other run or report, which gets a copy of the run
     * @throws BadInputException if the run is damaged or in a newer format, or {@code out} will not do
     */
    public static Path rebuild(Path dir, Path out, boolean svg) {
        LatencyRun run = new LatencyFolder(dir).read();
        LatencyFolder target = new LatencyFolder(out);
        boolean described = Files.exists(out.resolve(LatencyFolder.INFO));
        boolean stored = described && target.holdsRun() && target.read().equals(run);
        if (!stored && (described || target.holdsRun())) {
            throw new BadInputException(out + " holds a different run; choose another folder for --out");
        }
        Page.requireRoom(out, TITLE);
        if (!stored) {
            target.write(run);
        }
        return write(run, out, svg);
    }

    /** Writes {@code index.html}, {@code report.md} and {@code charts/}, and returns the path of the first. */
    public static Path write(LatencyRun run, Path dir, boolean svg) {
        return new Outline(run).page().write(dir, svg);
    }

    /** The answers and the targets, for a terminal. */
    public static String summary(LatencyRun run) {
        Outline outline = new Outline(run);
        List<String> lines = new ArrayList<>();
        for (Contest contest : outline.contests()) {
            lines.add(contest.title() + " (" + contest.scenario().label() + ")");
            lines.add("  " + contest.answer());
            for (Target.Check check : Target.checks(List.of(contest))) {
                Target target = check.target();
                lines.add("  Target for " + target.ours() + " against " + target.peer() + ", " + target.goal() + ": "
                        + (check.lead().isPresent() ? "a lead of " + check.reached() + ", " : "") + check.verdict());
            }
        }
        for (Cell cell : outline.withoutFigures()) {
            lines.add(line(cell.forks().get(cell.forks().size() - 1)));
        }
        lines.addAll(outline.standing());
        return plain(String.join(System.lineSeparator(), lines));
    }

    /** What a fork gave, for a terminal. */
    public static String line(Fork fork) {
        String figures = Column.charted(fork.scenario()).stream()
                .flatMap(List::stream)
                .filter(column -> fork.figures().containsKey(column.metric()))
                .map(column ->
                        column.title() + " " + column.format(fork.figures().getOrDefault(column.metric(), 0.0)))
                .collect(Collectors.joining(", "));
        return plain(fork.scenario().label() + " " + fork.subject() + ": "
                + (figures.isEmpty() ? fork.ending().label() + " (" + Words.oneLine(fork.detail()) + ")" : figures));
    }

    /** A terminal may not have these signs. */
    private static String plain(String text) {
        return text.replace('µ', 'u').replace('×', 'x');
    }
}
