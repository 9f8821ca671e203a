package dev.timerlab.bench.report;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import java.nio.file.Path;
import java.util.List;

/** Writes a run's report. The same run gives the same bytes, given the same JDK and fonts. */
public final class Report {
    /** The heading of its page. */
    public static final String TITLE = "Which timer queue to use";

    private Report() {}

    /**
     * Writes {@code index.html}, {@code report.md}, {@code charts/} and {@code tables/}, and returns the path of the first.
     *
     * @param svg whether to write each chart as SVG too
     * @throws BadInputException if the folder cannot be written, or the machine has no font
     */
    public static Path write(Run run, Path dir, boolean svg) {
        RunFolder folder = new RunFolder(dir);
        List<Contest> contests = Contest.of(run);
        folder.writeAtomically("tables/answers.csv", Exports.answers(contests));
        folder.writeAtomically("tables/relative-cost.csv", Exports.relativeCost(contests));
        return Outline.of(run, contests).write(dir, svg);
    }
}
