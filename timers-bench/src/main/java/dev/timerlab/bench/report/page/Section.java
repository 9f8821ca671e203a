package dev.timerlab.bench.report.page;

import dev.timerlab.bench.chart.Figure;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A part of a page: paragraphs, figures, tables, and then further sections that open on demand. Empty tables are left out. */
public record Section(
        String id,
        String title,
        List<String> paragraphs,
        List<Figure> figures,
        List<Table> tables,
        List<Foldout> foldouts) {
    /**
     * A section that a reader opens by its title.
     *
     * @param tags what it is about, for the page's filters, such as {@code workload} and the workload's name
     * @param open whether it starts open in the HTML page
     */
    public record Foldout(Section section, Map<String, String> tags, boolean open) {}

    public Section {
        tables = tables.stream().filter(table -> !table.rows().isEmpty()).toList();
    }

    public Section(String id, String title, List<String> paragraphs, List<Figure> figures, List<Table> tables) {
        this(id, title, paragraphs, figures, tables, List.of());
    }

    /** This section and those within it, down to a number of levels below it. */
    Stream<Section> downTo(int depth) {
        return Stream.concat(
                Stream.of(this),
                foldouts.stream().filter(any -> depth > 0).flatMap(foldout -> foldout.section.downTo(depth - 1)));
    }
}
