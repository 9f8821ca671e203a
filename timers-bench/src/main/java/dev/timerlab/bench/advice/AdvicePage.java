package dev.timerlab.bench.advice;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.advice.Survey.Entry;
import dev.timerlab.bench.advice.profile.Activity;
import dev.timerlab.bench.advice.profile.CpuEstimate;
import dev.timerlab.bench.advice.profile.Spans;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.LineChart;
import dev.timerlab.bench.chart.LineChart.Dot;
import dev.timerlab.bench.chart.LineChart.Line;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.Shape;
import dev.timerlab.bench.report.page.Page;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The advice as one offline page, with charts of the services that come first. */
public final class AdvicePage {
    private static final int MOST_CHARTED = 12;
    private static final int MOST_LISTED = 1000;
    private static final int MOST_ORIGINS = 50;
    private static final int TIME_STEPS = 60;
    private static final int LABELS = 6;
    private static final Look FIRST = new Look(0x0072B2, Shape.CIRCLE, true);
    private static final Look SECOND = new Look(0xD55E00, Shape.SQUARE, true);

    private static final List<Double> SHARES = List.of(0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 1.0);
    private static final List<Double> TAIL_SHARES = List.of(0.5, 0.9, 0.99, 0.999, 0.9999, 1.0);

    /** A logarithmic axis has no zero, so anything shorter is drawn as this. */
    private static final double SHORTEST_NANOS = 1_000;

    private AdvicePage() {}

    public static Page of(Consultation advice) {
        Survey survey = advice.survey();
        List<Entry> entries = survey.entries();
        List<String> opening = new ArrayList<>(AdviceText.headline(survey));
        opening.add("The CPU figures are estimates: " + Units.duration(CpuEstimate.EVENT_NANOS)
                + " for each schedule, cancel or firing, and the measured cost of wake-ups and purges.");
        List<Section> sections = new ArrayList<>();
        sections.add(new Section("answer", "Summary", opening, List.of(), List.of(overview(entries))));
        for (int i = 0; i < Math.min(MOST_CHARTED, entries.size()); i++) {
            sections.add(section(entries.get(i), i + 1, advice));
        }
        String subtitle = Units.count(entries.size(), "service") + " over " + Units.longDuration(survey.spanNanos());
        return new Page("What your timers did", subtitle, sections);
    }

    private static Table overview(List<Entry> entries) {
        return Table.of(
                "services",
                "Services",
                false,
                entries.stream().limit(MOST_LISTED).toList(),
                List.of(
                        Column.text("Service", entry -> entry.surveyed().title()),
                        Column.text(
                                "Findings",
                                entry -> entry.findings().isEmpty()
                                        ? "none"
                                        : entry.findings().stream()
                                                .map(finding -> finding.kind().label())
                                                .collect(Collectors.joining(", "))),
                        Column.count(
                                "Timers set",
                                entry -> entry.surveyed().activity().total().schedules()),
                        Column.count(
                                "Most live",
                                entry -> entry.surveyed().activity().peakLive()),
                        new Column<>(
                                "Share of a core",
                                entry -> Value.number(entry.peakCores(), CpuEstimate.share(entry.peakCores())))));
    }

    private static Section section(Entry entry, int number, Consultation advice) {
        Activity activity = entry.surveyed().activity();
        String id = "service-" + number;
        List<String> paragraphs = new ArrayList<>(List.of(entry.surveyed().title() + "."));
        entry.findings().forEach(finding -> paragraphs.add(finding.text()));
        if (entry.findings().isEmpty()) {
            paragraphs.add("It is healthy.");
        }
        advice.remedy(entry)
                .ifPresent(remedy -> paragraphs.add(
                        remedy.decision() + remedy.java().map(" "::concat).orElse("")));
        new DropIns(entry.surveyed().service()).recipe().ifPresent(paragraphs::add);
        List<Figure> figures = new ArrayList<>(List.of(liveTimers(id, activity), delays(id, activity)));
        if (activity.lateness().ofFirings().count() > 0) {
            figures.add(percentiles(
                    id + "-lateness",
                    "How late the timers fired",
                    "Lateness",
                    TAIL_SHARES,
                    List.of(line("Lateness", FIRST, activity.lateness().ofFirings(), TAIL_SHARES))));
        } else if (!activity.hasTrueTimes()) {
            paragraphs.add("This trace does not say when its timers really fired, so their lateness is unknown.");
        }
        String name = entry.surveyed().service().simpleName();
        return new Section(
                id,
                number + ". " + (name.isEmpty() ? "Trace" : name),
                paragraphs,
                figures,
                List.of(origins(id, activity)));
    }

    private static Table origins(String id, Activity activity) {
        List<List<Value>> rows = activity.origins().stream()
                .limit(MOST_ORIGINS)
                .map(origin -> {
                    List<String> cells = AdviceText.originCells(origin, activity);
                    return List.of(
                            Value.text(cells.get(0)),
                            Value.number((double) origin.schedules(), cells.get(1)),
                            Value.number((double) origin.delays().quantile(0.5), cells.get(2)),
                            Value.number(
                                    (double) origin.cancelled() / (double) Math.max(1, origin.schedules()),
                                    cells.get(3)),
                            Value.number((double) origin.longestRun(), cells.get(4)));
                })
                .toList();
        return new Table(id + "-tasks", "Task classes", false, AdviceText.originHeadings(), rows);
    }

    /** Each point is the highest level of its step, so that a short peak shows. */
    private static Figure liveTimers(String id, Activity activity) {
        double step = (double) Math.max(TIME_STEPS, activity.spanNanos()) / TIME_STEPS;
        long[] peaks = new long[TIME_STEPS + 1];
        long before = 0;
        int reached = 0;
        for (Map.Entry<Long, Long> level : activity.liveTimers().entrySet()) {
            int place = (int) Math.min(
                    TIME_STEPS, Math.round((double) Spans.between(activity.start(), level.getKey()) / step));
            for (; reached < place; reached++) {
                peaks[reached + 1] = before;
            }
            before = level.getValue();
            peaks[place] = Math.max(peaks[place], before);
        }
        Arrays.fill(peaks, reached + 1, peaks.length, before);
        List<Dot> dots = IntStream.rangeClosed(0, TIME_STEPS)
                .mapToObj(i -> new Dot(i * step, Mark.of((double) peaks[i])))
                .toList();
        return new LineChart(
                        Axis.linear(dots.stream().mapToDouble(Dot::x), LABELS, Units::longDuration),
                        "Time from the first timer",
                        Axis.linear(
                                LongStream.concat(LongStream.of(peaks), LongStream.of(LABELS - 1))
                                        .asDoubleStream(),
                                LABELS,
                                Units::number),
                        "Live timers",
                        List.of(new Line("Live timers", FIRST, "", dots)))
                .figure(id + "-live", "Live timers over time", List.of());
    }

    private static Figure delays(String id, Activity activity) {
        List<Line> lines = new ArrayList<>(
                List.of(line("Delay asked for", FIRST, activity.total().delays(), SHARES)));
        if (activity.lifetimes().count() > 0) {
            lines.add(line("Real lifetime", SECOND, activity.lifetimes(), SHARES));
        }
        return percentiles(
                id + "-delays",
                "Delays, and how long the timers lasted until they fired or were cancelled",
                "Time",
                SHARES,
                lines);
    }

    private static Line line(String name, Look look, Spans spans, List<Double> shares) {
        List<Dot> dots = IntStream.range(0, shares.size())
                .mapToObj(i -> new Dot(i, Mark.of(Math.max(SHORTEST_NANOS, (double) spans.quantile(shares.get(i))))))
                .toList();
        return new Line(name, look, "", dots);
    }

    private static Figure percentiles(
            String name, String title, String upTitle, List<Double> shares, List<Line> lines) {
        List<String> labels = shares.stream()
                .map(share -> share == 1
                        ? "Highest"
                        : BigDecimal.valueOf(share).movePointRight(2).toPlainString() + "%")
                .toList();
        DoubleStream values = lines.stream()
                .flatMap(line -> line.dots().stream())
                .mapToDouble(dot -> dot.y().value());
        return new LineChart(
                        Axis.categories(labels),
                        "Percentile",
                        Axis.log(values, LABELS, Units::longDuration),
                        upTitle,
                        lines)
                .figure(name, title, List.of());
    }
}
