package dev.timerlab.bench.matrix;

import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.plan.Forecast;
import dev.timerlab.bench.plan.Sizes;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.verify.Finding;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Tells the user the plan, each JVM's result, and how long there is to go. Plain lines suit a terminal and a log. */
final class Progress {
    /** The weight of the first guess, in seconds of experience. */
    private static final double PRIOR_SECONDS = 60;

    private final Experiment experiment;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Map<Cell, Double> secondsAJvm = new HashMap<>();
    /** The share done goes by time, since one JVM at a million timers outlasts many small ones. */
    private final double guessedInAll;

    private final int queueWidth;

    private long started;
    private double guessedAtStart;

    Progress(Experiment experiment, PrintWriter out, PrintWriter err) {
        this.experiment = experiment;
        this.out = out;
        this.err = err;
        experiment.plan().cells().forEach(cell -> secondsAJvm.put(cell, Forecast.jvmSeconds(experiment, cell)));
        guessedInAll = experiment.plan().groups().stream()
                .mapToDouble(group -> Forecast.groupSeconds(experiment, group))
                .sum();
        queueWidth = secondsAJvm.keySet().stream()
                .mapToInt(cell -> cell.queue().length())
                .max()
                .orElse(0);
    }

    void verifying(String queue) {
        print("Verifying %s", queue);
    }

    /** A failure is a result, so it goes with the results. */
    void verified(Finding finding) {
        (finding.passed() ? err : out).println(finding.text());
        finding.warnings().forEach(warning -> print("  note: %s", warning));
    }

    void announce(List<CellResult> cells, Path dir) {
        Plan plan = experiment.plan();
        Plan.Shard shard = plan.shard();
        if (shard.count() > 1) {
            print(
                    "Shard %d/%d has %d of the plan's %s",
                    shard.index(),
                    shard.count(),
                    plan.groups().size(),
                    count(plan.groups().size() + shard.others().size(), "comparison"));
        }
        if (cells.isEmpty()) {
            return;
        }
        print(
                "Plan: %s from preset %s, each checked and then timed in %s",
                count(cells.size(), "cell"), plan.preset(), count(plan.forks(), "fork"));
        print(
                "  queues      %s",
                join(cells.stream().map(result -> result.cell().queue()).toList()));
        List<Comparison> comparisons =
                plan.groups().stream().map(Group::comparison).toList();
        print(
                "  workloads   %s",
                join(comparisons.stream().map(Comparison::workload).toList()));
        print(
                "  sizes       %s",
                join(comparisons.stream().map(each -> Sizes.format(each.size())).toList()));
        print("  collectors  %s", join(comparisons.stream().map(Comparison::gc).toList()));
        print("  folder      %s", dir);
        experiment.notes().forEach(note -> print("  note: %s", note));
        started = System.nanoTime();
        guessedAtStart = guessSecondsLeft(cells);
        print(
                "Estimate: %s, for %d JVMs. Leave the machine idle meanwhile.",
                duration(guessedAtStart), jvmsLeft(cells));
    }

    void show(CellResult result, List<CellResult> cells) {
        double guessed = guessSecondsLeft(cells);
        double spent = (System.nanoTime() - started) / 1e9;
        double pace = (spent + PRIOR_SECONDS) / (guessedAtStart - guessed + PRIOR_SECONDS);
        Comparison comparison = result.cell().comparison();
        print(
                "[%3d%%, %7s left] %s %s %s  %s  %s",
                (int) (100 * (1 - guessed / guessedInAll)),
                duration(guessed * pace),
                comparison.workload(),
                Sizes.format(comparison.size()),
                comparison.gc(),
                result.cell().queue()
                        + " ".repeat(queueWidth - result.cell().queue().length()),
                describe(result));
    }

    private static String describe(CellResult result) {
        if (result.status() != Status.OK && result.status() != Status.PENDING) {
            return result.status().label() + ": " + result.detail();
        }
        List<Double> forks = result.forks();
        return forks.isEmpty()
                ? "checked"
                : String.format(Locale.ROOT, "fork %d: %,.1f ns", forks.size(), forks.get(forks.size() - 1));
    }

    private double guessSecondsLeft(List<CellResult> cells) {
        return cells.stream()
                .mapToDouble(result -> jvmsLeft(result) * secondsAJvm.getOrDefault(result.cell(), 0.0))
                .sum();
    }

    private int jvmsLeft(List<CellResult> cells) {
        return cells.stream().mapToInt(this::jvmsLeft).sum();
    }

    private int jvmsLeft(CellResult result) {
        int forks = experiment.plan().forks() - result.forks().size();
        return result.status() != Status.PENDING ? 0 : forks + (result.passes() == null ? 1 : 0);
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private static String duration(double seconds) {
        return seconds < 100 ? Math.round(seconds) + " s" : Math.round(seconds / 60) + " min";
    }

    private static String join(List<String> names) {
        return names.stream().distinct().collect(Collectors.joining(", "));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private void print(String format, Object... arguments) {
        err.println(String.format(Locale.ROOT, format, arguments));
    }
}
