package dev.timerlab.bench.report;

import java.util.List;

/** A part of the report. Tables without rows are left out. */
record Section(String id, String title, List<String> paragraphs, List<Figure> figures, List<Table> tables) {
    Section {
        tables = tables.stream().filter(table -> !table.rows().isEmpty()).toList();
    }
}
