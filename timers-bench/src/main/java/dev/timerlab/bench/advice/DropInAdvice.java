package dev.timerlab.bench.advice;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.harness.realtime.ServiceSetup;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says whether to replace a service, from a run in which it raced its alternatives. Whether a difference is clear is for
 * the {@link Ranking} to say; it also has to be large enough to notice.
 *
 * @param entrants as {@link DropIns#entrants} lists them, which is the order of the run's cells
 * @param fires whether any timer of the trace fired; if none did, lateness is no reason to choose
 */
record DropInAdvice(List<ServiceSetup> entrants, Run run, boolean fires) {
    /** What is compared, and the least difference that anyone would notice. */
    private enum Measure {
        CPU("CPU", Metric.PROCESS_CPU, 0.002),
        MEDIAN_LATENESS("median lateness", Metric.P50_NS, 200e3),
        TAIL_LATENESS("99th-percentile lateness", Metric.P99_NS, 1e6),
        MEMORY("memory", Metric.HELD_BYTES, 500e3);

        final String title;
        final Metric metric;
        final double noticeable;

        Measure(String title, Metric metric, double noticeable) {
            this.title = title;
            this.metric = metric;
            this.noticeable = noticeable;
        }

        boolean isLateness() {
            return metric.unit() == Metric.Unit.DURATION;
        }

        /** Two digits are all that a few forks give. */
        String format(double exact) {
            double value = Units.rounded(exact, 2);
            return switch (this) {
                case CPU -> Units.number(100 * value) + "% of a core";
                case MEMORY -> value < 1e5 ? "under 0.1 MB" : Units.bytes(value);
                default -> Units.duration(value);
            };
        }
    }

    /** Goes through the alternatives in order, and takes each that is better than the choice so far and in nothing worse. */
    ServiceSetup choice() {
        ServiceSetup choice = entrants.get(0);
        for (ServiceSetup next : entrants) {
            if (!gains(next, choice).isEmpty() && gains(choice, next).isEmpty()) {
                choice = next;
            }
        }
        return choice;
    }

    /** The line to change, unless the advice is to keep the service as it is. */
    Optional<String> java() {
        return Optional.of(choice())
                .filter(choice -> !choice.equals(entrants.get(0)))
                .map(DropIns::java);
    }

    /** The decision, and the line of Java for it. */
    String verdict() {
        ServiceSetup original = entrants.get(0);
        ServiceSetup choice = choice();
        if (!choice.equals(original)) {
            String action = choice.isDropIn()
                    ? "Switch to " + choice.title()
                    : "Keep the executor, and turn remove-on-cancel on";
            return Terminal.wrap(action + ". That" + lowers(choice, original) + ".") + "    " + DropIns.java(choice)
                    + "\n";
        }
        return entrants.stream()
                .filter(other -> !gains(other, original).isEmpty())
                .findFirst()
                .map(other -> Terminal.wrap("It is a trade-off: " + other.title() + lowers(other, original)
                                + ", but the original" + lowers(original, other) + ". The change would be:")
                        + "    " + DropIns.java(other) + "\n")
                .orElseGet(() -> Terminal.wrap("Keep it: no alternative is clearly better on this load."));
    }

    /** The figures, and how they were measured. */
    String details() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.concat(Stream.of(""), Stream.of(Measure.values()).map(measure -> measure.title))
                .toList());
        for (ServiceSetup setup : entrants) {
            rows.add(Stream.concat(
                            Stream.of(setup.title()),
                            Stream.of(Measure.values()).map(measure -> figure(measure, setup)))
                    .toList());
        }
        Plan plan = run.info().plan();
        return Terminal.table(rows, 1).indent(2)
                + Terminal.wrap(
                        "A steady part of the trace was played in real time from one thread, with empty tasks, in "
                                + plan.groups().get(0).timing().forks() + " JVMs for each class on JDK "
                                + run.info().machine().jdk() + ". "
                                + plan.workloads().get(0).shape()
                                + (fires
                                        ? ""
                                        : " No timer of the trace fired, so lateness, which is that of added probes, does not count."));
    }

    private String lowers(ServiceSetup one, ServiceSetup other) {
        return " lowers "
                + Units.list(gains(one, other).stream()
                        .map(measure ->
                                measure.title + " from " + figure(measure, other) + " to " + figure(measure, one))
                        .toList());
    }

    /** The lateness that the user has allowed a tick is no loss. */
    private List<Measure> gains(ServiceSetup one, ServiceSetup other) {
        return Stream.of(Measure.values())
                .filter(measure -> fires || !measure.isLateness())
                .filter(measure -> {
                    CellResult mine = result(measure, one);
                    CellResult theirs = result(measure, other);
                    double allowed = measure.isLateness() && other.isDropInWithTick()
                            ? (double) other.tick().toNanos()
                            : 0;
                    return Ranking.of(run.info().plan(), List.of(mine, theirs)).outcome(mine, theirs) == Outcome.FASTER
                            && theirs.cost().value() - mine.cost().value() >= measure.noticeable + allowed;
                })
                .toList();
    }

    private String figure(Measure measure, ServiceSetup setup) {
        return measure.format(result(measure, setup).cost().value());
    }

    private CellResult result(Measure measure, ServiceSetup setup) {
        return run.cells().get(entrants.indexOf(setup)).rankedBy(measure.metric);
    }
}
