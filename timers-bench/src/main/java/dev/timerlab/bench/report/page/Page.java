package dev.timerlab.bench.report.page;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.result.RunFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A document. The paragraphs of its first section are set as its summary. */
public record Page(String title, String subtitle, List<Section> sections) {
    /**
     * Writes {@code index.html}, {@code report.md} and {@code charts/}, and returns the path of the first. It removes the charts of an earlier page.
     *
     * @param svg whether to write each chart as SVG too
     * @throws BadInputException if the folder cannot be written, or the machine has no font
     */
    public Path write(Path dir, boolean svg) {
        Map<String, byte[]> charts = new TreeMap<>();
        for (Figure figure : figures()) {
            if (charts.put(figure.name() + ".png", figure.png()) != null) {
                throw new IllegalArgumentException("two figures are named " + figure.name());
            }
            if (svg) {
                charts.put(figure.name() + ".svg", figure.svg());
            }
        }
        ChartFolder.replace(dir, charts);
        WholeFiles.write(dir.resolve(RunFolder.MARKDOWN), markdown());
        WholeFiles.write(dir.resolve(RunFolder.HTML), Markup.html(this, charts));
        return dir.resolve(RunFolder.HTML);
    }

    /** The content of {@code report.md}, in GitHub's dialect. */
    public String markdown() {
        return Markup.markdown(this);
    }

    /** Those of every section, in order. */
    public List<Figure> figures() {
        return sections.stream().flatMap(section -> section.figures().stream()).toList();
    }

    /** The markers that the tables use. */
    List<Look> markers() {
        return sections.stream()
                .flatMap(section -> section.tables().stream())
                .flatMap(table -> table.rows().stream())
                .flatMap(List::stream)
                .flatMap(value -> value.markers().stream())
                .distinct()
                .toList();
    }
}
