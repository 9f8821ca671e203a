package dev.timerlab.bench.report;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes a run's report. The same run gives the same bytes, given the same JDK and fonts. */
public final class Report {
    private static final String INDEX = "index.html";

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
        requireFont();
        Page page = Page.of(run, contests);
        Map<String, byte[]> charts = new TreeMap<>();
        for (Figure figure : page.figures()) {
            charts.put(figure.name() + ".png", Images.png(figure));
            if (svg) {
                charts.put(figure.name() + ".svg", Images.svg(figure));
            }
        }
        ChartFolder.replace(folder, charts);
        folder.writeAtomically("report.md", Markup.markdown(page));
        folder.writeAtomically(INDEX, Markup.html(page, charts));
        return dir.resolve(INDEX);
    }

    /** What is thrown depends on the JDK and on which piece is missing. */
    private static void requireFont() {
        try {
            Pen.PLAIN.width("text");
        } catch (LinkageError | InternalError | RuntimeException missing) {
            throw new BadInputException(
                    "cannot draw charts, because Java finds no font. Install fontconfig, FreeType and a font (on Debian or"
                            + " Ubuntu: apt install fontconfig fonts-dejavu-core libharfbuzz0b). The results are stored, and"
                            + " 'timerlab report' on their folder will then draw them.",
                    missing);
        }
    }
}
