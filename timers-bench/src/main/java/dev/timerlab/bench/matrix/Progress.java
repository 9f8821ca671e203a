package dev.timerlab.bench.matrix;

import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Status;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Tells the user the plan, each JVM's result, and how long there is to go. Plain lines suit a terminal and a log. */
final class Progress {
    /** What a JVM costs besides its operations. */
    private static final double START_SECONDS = 0.55;

    /** The weight of the first guess, in seconds of experience. */
    private static final double PRIOR_SECONDS = 60;

    private final Experiment experiment;
    private final PrintWriter err;
    private final Map<Comparison, Double> secondsAJvm = new HashMap<>();
    private final long started = System.nanoTime();

    private double guessedAtStart;

    Progress(Experiment experiment, PrintWriter err) {
        this.experiment = experiment;
        this.err = err;
        for (Group group : experiment.plan().groups()) {
            secondsAJvm.put(group.comparison(), guessSeconds(group));
        }
    }

    void announce(List<CellResult> cells, Path dir) {
        Plan plan = experiment.plan();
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
        guessedAtStart = guessSecondsLeft(cells);
        print(
                "Estimate: %s, for %d JVMs. Leave the machine idle meanwhile.",
                duration(guessedAtStart), jvmsLeft(cells));
    }

    void show(CellResult result, List<CellResult> cells) {
        double guessed = guessSecondsLeft(cells);
        double spent = (System.nanoTime() - started) / 1e9;
        double pace = (spent + PRIOR_SECONDS) / (guessedAtStart - guessed + PRIOR_SECONDS);
        int total = cells.size() * (experiment.plan().forks() + 1);
        Comparison comparison = result.cell().comparison();
        print(
                "[%3d%%, %7s left] %s %s %s  %-18s  %s",
                100 * (total - jvmsLeft(cells)) / total,
                duration(guessed * pace),
                comparison.workload(),
                Sizes.format(comparison.size()),
                comparison.gc(),
                result.cell().queue(),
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

    /** A typical queue's cost grows with about the fourth root of the size, as caches run out. */
    private double guessSeconds(Group group) {
        Plan plan = experiment.plan();
        double secondsAnOperation = 20e-9 * Math.pow(group.comparison().size(), 0.28);
        return START_SECONDS
                + experiment.settling(group) * secondsAnOperation
                + plan.warmupMillis() / 1e3
                + Math.max(plan.measureMillis() / 1e3, experiment.window(group) * secondsAnOperation);
    }

    private double guessSecondsLeft(List<CellResult> cells) {
        return cells.stream()
                .mapToDouble(result -> jvmsLeft(result)
                        * secondsAJvm.getOrDefault(result.cell().comparison(), 0.0))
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
