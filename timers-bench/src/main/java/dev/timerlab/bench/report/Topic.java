package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Section.Foldout;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Status;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The sections and charts that a report can have. The words that introduce a section, and the small print under its charts, are in
 * the templates under {@code src/main/jte/prose}.
 */
enum Topic {
    SPEED_UP("Speed-up"),
    CHOOSER("Choose a queue"),
    WORKLOADS("Workloads"),
    READING("How to read these sections"),
    COLLECTORS("Collectors"),
    SWEEPS("Settings"),
    PROFILES("Profiles"),
    COST("Cost against size"),
    SLICES("Raw samples"),
    PAUSES("Pauses"),
    MEMORY("Memory"),
    PEERS("Against the peers"),
    TIMER_LATENESS("Lateness"),
    IDLE("Idle cost"),
    RATE("Schedule-and-cancel rate"),
    FIRING("Firing at a high rate"),
    ECHO("Echo server");

    private final String title;

    Topic(String title) {
        this.title = title;
    }

    /** Fills a template, and returns the paragraphs that {@code <p>} sets apart in it. */
    static List<String> prose(String template, Map<String, Object> parameters) {
        StringOutput output = new StringOutput();
        TemplateEngine.createPrecompiled(
                        null, ContentType.Plain, Topic.class.getClassLoader(), Topic.class.getPackageName())
                .render(template + ".jte", parameters, output);
        return Stream.of(output.toString().split("<p>", -1))
                .map(paragraph -> paragraph.strip().replaceAll("\\s+", " "))
                .filter(paragraph -> !paragraph.isEmpty())
                .toList();
    }

    String title() {
        return title;
    }

    /** Its name in a link or a file name. */
    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Section section(Plan plan, List<Figure> figures, Table... tables) {
        return section(plan, figures, List.of(tables), List.of());
    }

    Section section(Plan plan, List<Figure> figures, List<Table> tables, List<Foldout> foldouts) {
        List<String> introduction = prose("introduction", Map.of("topic", this, "method", plan.method()));
        return new Section(id(), title, introduction, figures, tables, foldouts);
    }

    /** The small print under a chart of some comparisons. */
    List<String> notes(List<ComparisonResult> comparisons) {
        return prose("note", Map.of("topic", this, "comparisons", comparisons));
    }

    /** The same, followed by the cells that have no mark. {@code place} names a comparison within the chart. */
    List<String> notes(List<ComparisonResult> comparisons, Function<Comparison, String> place) {
        List<CellResult> untimed = comparisons.stream()
                .flatMap(comparison -> comparison.cells().stream())
                .filter(cell -> cell.status() != Status.OK)
                .toList();
        Stream<String> lines = group(untimed, CellResult::status).stream()
                .map(same -> group(same, CellResult::name).stream()
                        .map(cells -> cells.get(0).name() + " at "
                                + Units.list(cells.stream()
                                        .map(cell -> place.apply(cell.cell().comparison()))
                                        .toList()))
                        .collect(Collectors.joining(
                                "; ", "Not timed (" + same.get(0).status().label() + "): ", ".")));
        return Stream.concat(notes(comparisons).stream(), lines).toList();
    }
}
