package dev.timerlab.bench.report.latency;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.latency.result.Cell;
import dev.timerlab.bench.latency.result.Scenario;
import dev.timerlab.bench.result.Estimate;
import java.util.List;
import java.util.Optional;

/**
 * A lead that a subject of ours is meant to have over a peer.
 *
 * @param factor how many times better it must be
 * @param tieWillDo whether it need only be no worse
 */
record Target(boolean ofRate, String ours, String peer, int factor, boolean tieWillDo) {
    private static final List<Target> ALL = List.of(
            new Target(true, "timer-scheduler", "jdk-executor", 3, false),
            new Target(true, "timer-scheduler", "fork-join-pool", 1, false),
            new Target(true, "netty-timer", "hashed-wheel-timer-100ms", 1, false),
            new Target(true, "netty-timer", "hashed-wheel-timer-1ms", 1, false),
            new Target(false, "loop-timerfd", "jdk-executor", 3, false),
            new Target(false, "loop-park", "jdk-executor", 1, true));

    /** A target in one scenario that has both of its subjects. */
    record Check(Target target, Scenario scenario, Cell ours, Cell peer) {
        Optional<Estimate> lead() {
            return ours.lead(peer);
        }

        /** The lead with its interval, or a dash. */
        String reached() {
            return lead().map(lead -> Words.ratio(lead.value()) + "×"
                            + (lead.hasInterval()
                                    ? " (" + Words.ratio(lead.low()) + " to " + Words.ratio(lead.high()) + ")"
                                    : ""))
                    .orElse("–");
        }

        /** It is met or missed only if the whole interval says so. */
        String verdict() {
            if (lead().isEmpty()) {
                Cell lacking = ours.isOk() ? peer : ours;
                return lacking.isOk()
                        ? "not measured: a figure is 0"
                        : "not measured: " + lacking.subject() + " "
                                + lacking.ending().label();
            }
            Estimate lead = lead().get();
            if (ours.group().forks() < Contest.LEAST_FORKS) {
                return "too few forks to judge";
            }
            if (lead.high() < target.factor()) {
                return "missed";
            }
            if (lead.low() > target.factor()) {
                return "met";
            }
            if (target.factor() > 1) {
                return "too close to call";
            }
            return target.tieWillDo() ? "met, as a tie" : "not met in a tie";
        }
    }

    static List<Check> checks(List<Contest> contests) {
        return ALL.stream()
                .flatMap(target -> contests.stream().flatMap(contest -> target.check(contest).stream()))
                .toList();
    }

    String goal() {
        if (factor > 1) {
            return ofRate ? factor + "× the rate" : "1/" + factor + " of the median lateness";
        }
        return ofRate ? "a higher rate" : "no worse median lateness";
    }

    private Optional<Check> check(Contest contest) {
        Scenario scenario = contest.scenario();
        boolean applies = ofRate ? scenario.measuresRate() : scenario.kind() == Scenario.Kind.LATENESS;
        return contest.cell(ours)
                .filter(cell -> applies)
                .flatMap(cell -> contest.cell(peer).map(other -> new Check(this, scenario, cell, other)));
    }
}
