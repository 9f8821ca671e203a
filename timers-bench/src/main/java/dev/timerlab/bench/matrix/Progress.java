package dev.timerlab.bench.matrix;

import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.plan.Forecast;
import dev.timerlab.bench.plan.Sizes;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Status;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Tells the user the plan, each JVM's result, and how long there is to go. Plain lines suit a terminal and a log. */
final class Progress {
    /** The weight of the first guess, in seconds of experience. */
    private static final double PRIOR_SECONDS = 60;

    private final Suite suite;
    private final Plan plan;
    private final PrintWriter err;
    private final Map<Cell, Double> jvmSeconds = new HashMap<>();
    private final Map<Comparison, Group> groups = new HashMap<>();
    private final int nameWidth;
    private long started;
    private double guessedAtStart;

    Progress(Suite suite, PrintWriter err) {
        this.suite = suite;
        this.err = err;
        plan = suite.plan();
        plan.cells().forEach(cell -> jvmSeconds.put(cell, suite.jvmSeconds(cell)));
        plan.groups().forEach(group -> groups.put(group.comparison(), group));
        nameWidth = plan.cells().stream()
                .mapToInt(cell -> cell.queue().length())
                .max()
                .orElse(1);
    }

    void announce(List<CellResult> cells, Path dir) {
        Plan.Shard shard = plan.shard();
        if (shard.count() > 1) {
            err.println("Shard " + shard.index() + "/" + shard.count() + " has "
                    + plan.groups().size() + " of the plan's "
                    + Units.count(plan.allGroups().size(), "comparison"));
        }
        if (cells.isEmpty()) {
            return;
        }
        boolean matrix = suite.kind() == RunKind.MATRIX;
        int forks = plan.groups().stream()
                .mapToInt(group -> group.timing().forks())
                .max()
                .orElseThrow();
        boolean extra = plan.groups().stream().anyMatch(group -> group.timing().isAdaptive());
        err.println("Plan: " + Units.count(cells.size(), "cell") + " from preset " + plan.preset() + ", each "
                + (matrix ? "checked and then timed in " : "measured in up to ") + Units.count(forks, "fork")
                + (extra ? " (one if it is far behind, and more if it is undecided)" : ""));
        axis(matrix ? "queues" : "subjects", Cell::queue);
        axis(matrix ? "workloads" : "scenarios", cell -> cell.comparison().workload());
        if (matrix) {
            axis("sizes", cell -> Sizes.format(cell.comparison().size()));
            axis("collectors", cell -> cell.comparison().gc());
        }
        fact("JDK", System.getProperty("java.version"));
        fact("folder", dir.toString());
        suite.notes().forEach(this::note);
        started = System.nanoTime();
        guessedAtStart = secondsLeft(cells);
        err.println("Estimate: " + Units.roughDuration(guessedAtStart) + ". Leave the machine idle meanwhile.");
    }

    void note(String text) {
        err.println("  note: " + text);
    }

    /** The share done goes by time, since one JVM at a million timers outlasts many small ones. */
    void show(List<CellResult> changed, List<CellResult> cells) {
        Comparison comparison = changed.get(0).cell().comparison();
        double nextExtraRound = ExtraRounds.next(
                        plan,
                        cells.stream()
                                .filter(result -> result.cell().comparison().equals(comparison))
                                .toList())
                .stream()
                .mapToDouble(cell -> jvmSeconds.getOrDefault(cell, 0.0))
                .sum();
        double left = secondsLeft(cells) + nextExtraRound;
        double spent = (System.nanoTime() - started) / 1e9;
        double pace = (spent + PRIOR_SECONDS) / (guessedAtStart - left + PRIOR_SECONDS);
        double all = cells.stream()
                .filter(result -> result.status() != Status.SKIPPED)
                .mapToDouble(result -> seconds(CellResult.pending(result.cell(), result.headline())))
                .sum();
        for (CellResult result : changed) {
            err.println(String.format(
                    Locale.ROOT,
                    "[%3d%%, %7s left] %s  %-" + nameWidth + "s  %s",
                    (int) (100 * Math.max(0, 1 - left / all)),
                    Units.roughDuration(left * pace),
                    place(comparison),
                    result.name(),
                    describe(result)));
        }
    }

    private String place(Comparison comparison) {
        return suite.kind() == RunKind.MATRIX
                ? comparison.workload() + " " + Sizes.format(comparison.size()) + " " + comparison.gc()
                : comparison.workload();
    }

    private static String describe(CellResult result) {
        if (result.status() != Status.OK && result.status() != Status.PENDING) {
            return result.status().label() + ": " + result.detail();
        }
        if (result.profile() != null) {
            return "profiled";
        }
        List<Double> forks = result.values();
        if (forks.isEmpty()) {
            return "checked";
        }
        Metric metric = result.headline();
        String figure = Terminal.ascii(metric.format(forks.get(forks.size() - 1)));
        return "fork " + forks.size() + ": "
                + (metric == Metric.NS_PER_OP ? figure + " ns" : metric.title() + " " + figure);
    }

    private double secondsLeft(List<CellResult> cells) {
        return cells.stream().mapToDouble(this::seconds).sum();
    }

    /** What a cell has yet to take. */
    private double seconds(CellResult result) {
        Group group = requireNonNull(groups.get(result.cell().comparison()));
        boolean pending = result.status() == Status.PENDING;
        double forks = pending
                ? Math.max(1, Forecast.forksPerCell(group) - result.forks().size())
                : 0;
        double check = pending && suite.hasChecks() && result.passes() == null ? Forecast.CHECK_SHARE : 0;
        boolean toProfile =
                group.timing().profiled() && result.profile() == null && (pending || result.status() == Status.OK);
        return (forks + check) * jvmSeconds.getOrDefault(result.cell(), 0.0)
                + (toProfile ? Forecast.PROFILE_SECONDS : 0);
    }

    private void axis(String name, Function<Cell, String> value) {
        fact(name, plan.cells().stream().map(value).distinct().collect(Collectors.joining(", ")));
    }

    private void fact(String name, String value) {
        err.println(String.format("  %-11s %s", name, value));
    }
}
