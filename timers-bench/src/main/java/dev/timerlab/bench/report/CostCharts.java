package dev.timerlab.bench.report;

import dev.timerlab.bench.result.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The charts that have cost on their upright axis. */
final class CostCharts {
    private static final int LEFT = 66;
    private static final int TOP = 22;
    private static final int BELOW = 38;
    private static final String COST = "Nanoseconds an operation (log scale)";

    /** How far an interval may stretch the axis. One from two forks can span decades. */
    private static final double WIDEST_INTERVAL = 3;

    /** The share of the size axis by which neighbouring subjects are set apart, so that their intervals show. */
    private static final double DODGE = 0.004;

    private CostCharts() {}

    /** For one workload and collector, at ascending sizes. */
    static Figure againstSize(List<Contest> sizes) {
        List<String> subjects = Contest.bySubject(sizes).stream()
                .filter(same -> same.stream().anyMatch(Entry::timed))
                .map(same -> same.get(0).name())
                .toList();
        List<Double> ticks =
                sizes.stream().map(contest -> (double) contest.size()).toList();
        double margin = StrictMath.pow(ticks.get(ticks.size() - 1) / ticks.get(0), 0.04 + DODGE * subjects.size() / 2);
        Axis across = new Axis(
                ticks.get(0) / margin,
                ticks.get(ticks.size() - 1) * margin,
                true,
                ticks,
                size -> Words.count((long) size));
        Plot plot = plot(380, subjects.size(), across, sizes);
        List<Labels.Label> labels = new ArrayList<>();
        for (int i = 0; i < subjects.size(); i++) {
            double shift = StrictMath.pow(across.max() / across.min(), DODGE * (i - (subjects.size() - 1) / 2.0));
            labels.add(curve(plot, subjects.get(i), sizes, shift));
        }
        Contest first = sizes.get(0);
        return new Figure(
                Figure.name("cost", first.workload(), first.comparison().gc()),
                "Cost against size: " + first.workload() + ", " + first.collector(),
                Notes.of(Notes.intervals(first) + " Subjects are set slightly apart sideways.", sizes),
                Figure.WIDTH,
                plot.box().bottom() + BELOW,
                body(plot, labels, "live timers (log scale)"));
    }

    static Figure againstLateness(Contest contest) {
        List<Entry> timed = contest.timed();
        double worst = timed.stream()
                .mapToDouble(entry -> entry.passes().meanLatenessNs())
                .max()
                .orElse(0);
        // With nothing late, the axis spans a millisecond rather than fractions of a nanosecond.
        Axis across = Axis.linear(DoubleStream.of(worst > 0 ? Math.max(worst, 10) : 1e6), 4, Words::duration);
        Plot plot = plot(320, timed.size(), across, List.of(contest));
        List<Labels.Label> labels = new ArrayList<>();
        for (Entry entry : timed) {
            Point point = withInterval(plot, entry, entry.passes().meanLatenessNs());
            String note = entry.resolution() + "; " + Words.rate(entry.passes().emptyWakeupsPerOp());
            labels.add(new Labels.Label(entry.name(), note, point));
        }
        labels.forEach(label -> plot.curve(Look.of(label.subject()), List.of(label.point())));
        return new Figure(
                Figure.name("lateness", contest.workload(), contest.comparison().gc()),
                "Cost against lateness: " + contest.label(),
                Notes.of("Lower left is better. " + Notes.intervals(contest), List.of(contest)),
                Figure.WIDTH,
                plot.box().bottom() + BELOW,
                body(plot, labels, "mean lateness in virtual time")
                        .andThen(canvas -> canvas.right(
                                "resolution; empty wake-ups an operation",
                                Figure.WIDTH - Figure.MARGIN,
                                TOP - 12,
                                Pen.QUIET)));
    }

    /** Draws a subject's line, broken wherever a size has no time, and returns the label for its end. */
    private static Labels.Label curve(Plot plot, String subject, List<Contest> sizes, double shift) {
        List<List<Point>> stretches = new ArrayList<>();
        List<Entry> timed = new ArrayList<>();
        boolean broken = true;
        for (Contest contest : sizes) {
            Optional<Entry> entry = contest.entry(subject).filter(Entry::timed);
            if (entry.isPresent()) {
                if (broken) {
                    stretches.add(new ArrayList<>());
                }
                stretches.get(stretches.size() - 1).add(withInterval(plot, entry.get(), contest.size() * shift));
                timed.add(entry.get());
            }
            broken = entry.isEmpty();
        }
        stretches.forEach(stretch -> plot.curve(Look.of(subject), stretch));
        List<Point> last = stretches.get(stretches.size() - 1);
        return new Labels.Label(subject, Entry.resolution(timed.stream()), last.get(last.size() - 1));
    }

    private static Point withInterval(Plot plot, Entry entry, double x) {
        Estimate cost = entry.cost();
        plot.stroke(Look.of(entry.name()), new Point(x, cost.low()), new Point(x, cost.high()), 1);
        return new Point(x, cost.value());
    }

    /** The costs, and as much of their intervals as is worth the room. */
    static DoubleStream extent(Stream<Entry> timed) {
        return timed.map(Entry::cost)
                .flatMapToDouble(cost -> DoubleStream.of(
                        Math.max(cost.low(), cost.value() / WIDEST_INTERVAL),
                        Math.min(cost.high(), cost.value() * WIDEST_INTERVAL)));
    }

    private static Plot plot(int width, int subjects, Axis across, List<Contest> contests) {
        Axis up = Axis.log(extent(contests.stream().flatMap(contest -> contest.timed().stream())), 9, Words::number);
        return new Plot(new Plot.Box(LEFT, TOP, width, Math.max(220, 130 + Labels.SPACING * subjects)), across, up);
    }

    private static Consumer<Canvas> body(Plot plot, List<Labels.Label> labels, String acrossTitle) {
        return canvas -> {
            Labels.draw(canvas, plot, labels);
            plot.draw(canvas, acrossTitle, COST);
        };
    }
}
