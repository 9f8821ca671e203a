package dev.timerlab.bench.report.page;

import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.result.RunFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A document. The paragraphs of its first section are set as its summary.
 *
 * @param lead the tables that come before all else in the first section; empty ones are left out
 * @param chooser the JSON from which {@code page.js} builds a chooser in the section whose id is {@code chooser}; may be empty
 */
public record Page(String title, String subtitle, List<Table> lead, List<Section> sections, String chooser) {
    /** Foldouts that lie deeper than this hold hundreds of charts. The Markdown leaves those out, and the HTML packs them. */
    static final int MAIN_CHART_DEPTH = 1;

    public Page {
        lead = lead.stream().filter(table -> !table.rows().isEmpty()).toList();
    }

    public Page(String title, String subtitle, List<Section> sections) {
        this(title, subtitle, List.of(), sections, "");
    }

    /**
     * Writes {@code index.html}, {@code report.md} and {@code charts/}, and returns the path of the first. It removes the charts of an earlier page.
     *
     * @param svg whether to write every chart as SVG too, including those that only the HTML page shows
     * @throws BadInputException if the folder cannot be written, or the machine has no font
     */
    public Path write(Path dir, boolean svg) {
        Map<String, byte[]> charts = new TreeMap<>();
        for (Figure figure : figures(MAIN_CHART_DEPTH)) {
            if (charts.put(figure.name() + ".png", figure.png()) != null) {
                throw new IllegalArgumentException("two figures are named " + figure.name());
            }
        }
        if (svg) {
            figures().forEach(figure -> charts.put(figure.name() + ".svg", figure.svg()));
        }
        String html = Markup.html(this);
        ChartFolder.replace(dir, charts);
        WholeFiles.write(dir.resolve(RunFolder.MARKDOWN), markdown());
        WholeFiles.write(dir.resolve(RunFolder.HTML), html);
        return dir.resolve(RunFolder.HTML);
    }

    /** The content of {@code report.md}, in GitHub's dialect. */
    public String markdown() {
        return Markup.markdown("markdown.jte", Map.of("page", this));
    }

    /** Those of every section, in order. */
    public List<Figure> figures() {
        return figures(Integer.MAX_VALUE);
    }

    /** Whether the HTML has charts that the Markdown lacks. */
    boolean hasDeepCharts() {
        return figures().size() > figures(MAIN_CHART_DEPTH).size();
    }

    /** The markers that the tables use. */
    List<Look> markers() {
        return sections.stream()
                .flatMap(section -> section.downTo(Integer.MAX_VALUE))
                .flatMap(section -> section.tables().stream())
                .flatMap(table -> table.rows().stream())
                .flatMap(List::stream)
                .flatMap(value -> value.markers().stream())
                .distinct()
                .toList();
    }

    private List<Figure> figures(int depth) {
        return sections.stream()
                .flatMap(section -> section.downTo(depth))
                .flatMap(section -> section.figures().stream())
                .toList();
    }
}
