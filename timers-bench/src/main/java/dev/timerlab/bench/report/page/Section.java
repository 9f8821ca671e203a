package dev.timerlab.bench.report.page;

import dev.timerlab.bench.chart.Figure;
import java.util.List;

/** A part of a page: paragraphs, then figures, then tables. Tables without rows are left out. */
public record Section(String id, String title, List<String> paragraphs, List<Figure> figures, List<Table> tables) {
    public Section {
        tables = tables.stream().filter(table -> !table.rows().isEmpty()).toList();
    }
}
