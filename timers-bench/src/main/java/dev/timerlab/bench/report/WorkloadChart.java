package dev.timerlab.bench.report;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Axis;
import dev.timerlab.bench.chart.Canvas;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Pen;
import dev.timerlab.bench.chart.Plot;
import dev.timerlab.bench.chart.Point;
import dev.timerlab.bench.result.WorkloadProfile;
import dev.timerlab.bench.result.WorkloadProfile.DelayBucket;
import dev.timerlab.bench.result.WorkloadProfile.LivePoint;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** What a workload looks like: its mix of operations, its delays, and its live timers over time. */
final class WorkloadChart {
    private static final int EDGE = 0x46607C;
    private static final int FILL = 0xC9D6E4;
    private static final double BUCKET_RATIO = StrictMath.pow(10, 0.25);
    private static final int PLOTS_TOP = 100;
    private static final int PLOT_WIDTH = 250;
    private static final int PLOT_HEIGHT = 130;

    private static final List<Operation> OPERATIONS = List.of(
            new Operation("schedule", 0x23374D, WorkloadProfile::schedules),
            new Operation("reschedule", 0x5B7C9F, WorkloadProfile::reschedules),
            new Operation("cancel", 0xA3BAD2, WorkloadProfile::cancels),
            new Operation("fire", 0xD9C9A3, WorkloadProfile::fires));

    /** What a workload does to a timer. */
    private record Operation(String label, int rgb, ToDoubleFunction<WorkloadProfile> count) {
        double share(WorkloadProfile profile) {
            double total = OPERATIONS.stream()
                    .mapToDouble(each -> each.count.applyAsDouble(profile))
                    .sum();
            return count.applyAsDouble(profile) / Math.max(1, total);
        }
    }

    private WorkloadChart() {}

    static Figure of(WorkloadProfile profile) {
        return new Figure(
                Figure.name("workload", profile.workload()),
                "Workload: " + profile.workload() + ", " + Units.count(profile.size(), "timer"),
                List.of(),
                Figure.WIDTH,
                PLOTS_TOP + PLOT_HEIGHT + 30,
                canvas -> {
                    mix(canvas, profile);
                    delays(canvas, profile.delays());
                    live(canvas, profile.live());
                });
    }

    private static void mix(Canvas canvas, WorkloadProfile profile) {
        double width = Figure.WIDTH - 2 * Figure.MARGIN;
        double x = Figure.MARGIN;
        canvas.left("Operation mix", x, 10, Pen.STRONG);
        double keyLeft = Figure.MARGIN;
        for (Operation operation : OPERATIONS) {
            double share = operation.share(profile);
            canvas.box(x, 22, share * width, 18, operation.rgb());
            canvas.box(keyLeft, 49, 12, 12, operation.rgb());
            canvas.left(operation.label() + " " + Units.percent(share), keyLeft + 18, 55, Pen.PLAIN);
            x += share * width;
            keyLeft += width / OPERATIONS.size();
        }
    }

    private static void delays(Canvas canvas, List<DelayBucket> buckets) {
        double total = Math.max(
                1,
                buckets.stream().mapToDouble(bucket -> (double) bucket.count()).sum());
        List<Point> outline = new ArrayList<>();
        for (DelayBucket bucket : buckets) {
            double from = (double) bucket.fromNs();
            double to = from * BUCKET_RATIO;
            double share = 100.0 * bucket.count() / total;
            outline.addAll(List.of(new Point(from, 0), new Point(from, share), new Point(to, share), new Point(to, 0)));
        }
        DoubleStream extent = outline.stream().flatMapToDouble(point -> DoubleStream.of(point.x() / 2, point.x() * 2));
        Axis across = Axis.log(extent, 5, Units::duration);
        area(
                canvas,
                60,
                across,
                outline,
                share -> Units.number(share) + "%",
                "delay (log scale, four bars per decade)",
                "Requested delays");
    }

    private static void live(Canvas canvas, List<LivePoint> live) {
        List<Point> outline = live.stream()
                .map(point -> new Point((double) point.timeNs(), point.timers()))
                .toList();
        Axis across = Axis.linear(outline.stream().mapToDouble(Point::x), 5, Units::duration)
                .fromZero();
        area(canvas, 400, across, outline, Units::number, "virtual time", "Live timers");
    }

    private static void area(
            Canvas canvas,
            int left,
            Axis across,
            List<Point> outline,
            DoubleFunction<String> format,
            String acrossTitle,
            String title) {
        Axis up = Axis.linear(outline.stream().mapToDouble(Point::y), 6, format).fromZero();
        Plot plot = new Plot(new Plot.Box(left, PLOTS_TOP, PLOT_WIDTH, PLOT_HEIGHT), across, up);
        if (outline.isEmpty()) {
            canvas.left(title + ": none recorded", left, PLOTS_TOP - 12, Pen.STRONG);
        } else {
            plot.area(outline, EDGE, FILL);
            plot.draw(canvas, acrossTitle, title);
        }
    }
}
