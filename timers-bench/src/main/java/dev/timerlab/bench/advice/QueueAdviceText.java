package dev.timerlab.bench.advice;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.report.Choice;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The advice on queues: whether the choice matters, the choice, the trace, and the figures.
 *
 * @param notes what was not timed, and why
 */
record QueueAdviceText(
        String name, TraceDescription trace, Duration maxLateness, Choice choice, Run run, List<String> notes) {
    private static final int MOST_NAMED = 3;

    /** What to use, and why. */
    String verdict() {
        boolean complete = Shortlist.COMMON_PEERS.stream()
                .allMatch(peer -> choice.find(peer).isPresent());
        List<String> parts = new ArrayList<>();
        parts.add(Terminal.wrap(CpuImpact.of(trace, choice.ranking().field(), complete)));
        choice.faster(Role.PEER)
                .ifPresent(peer ->
                        parts.add(Terminal.wrap("A peer wins: " + peer.name() + " is " + speed(peer, choice.queue())
                                + " as the library's queue below. If you use it already, keep it.")));
        choice.ranking().field().stream()
                .filter(result -> choice.plan().roleOf(result.name()) == Role.PLUGIN)
                .limit(MOST_NAMED)
                .forEach(own -> parts.add(Terminal.wrap("Your " + own.name() + " (" + resolution(own) + ") is "
                        + speed(own, choice.queue()) + " as the queue below: "
                        + choice.outcomeOf(own).label() + ".")));
        parts.add("Recommended: " + withJava(choice));
        parts.add(Terminal.facts(facts()));
        choice.amongExact()
                .filter(exact -> !choice.queue().isExact())
                .ifPresent(exact -> parts.add("If timers must fire on time and in order: " + withJava(exact)));
        return String.join("", parts);
    }

    /** The trace, every subject's figures, and what was not timed. */
    String details() {
        List<String> parts = new ArrayList<>();
        parts.add("The trace, " + Terminal.oneLine(name) + "\n" + trace.text());
        parts.add("The subjects, under " + choice.queue().cell().comparison().collector() + " on JDK "
                + run.info().machine().jdk() + ", with the harness's own cost included\n" + table());
        if (!notes.isEmpty()) {
            parts.add(notes.stream().map(Terminal::wrap).collect(Collectors.joining()));
        }
        return String.join("\n", parts);
    }

    private List<List<String>> facts() {
        CellResult queue = choice.queue();
        double bytes = Choice.passes(queue).retainedBytesPerTimer();
        List<List<String>> facts = new ArrayList<>();
        facts.add(List.of("why", why()));
        choice.faster(Role.LIBRARY).ifPresent(faster -> facts.add(List.of("passed over", passedOver(faster))));
        facts.add(List.of("cost", Units.number(queue.cost().value()) + " ns per operation"));
        facts.add(List.of("lateness", lateness()));
        facts.add(List.of(
                "memory",
                Units.bytes(bytes * trace.live().peak()) + " at the peak, or " + Units.number(bytes)
                        + " bytes per timer, without payloads"));
        facts.add(List.of("the JDK", against(Shortlist.JDK_HEAP)));
        facts.add(List.of("", against(Shortlist.JDK_TREE)));
        facts.add(List.of("Netty", against(Shortlist.NETTY)));
        List<CellResult> equivalent = choice.others(Outcome.EQUIVALENT);
        if (!equivalent.isEmpty()) {
            facts.add(List.of(
                    "equivalent",
                    "it is within " + percent(choice.ranking().timing().margin()) + " of " + names(equivalent)));
        }
        List<CellResult> undecided = choice.others(Outcome.UNDECIDED);
        if (!undecided.isEmpty()) {
            facts.add(List.of(
                    "undecided", "this run cannot tell it from " + names(undecided) + ". " + mostAtStake(undecided)));
        }
        return facts;
    }

    private String why() {
        if (isDefault()) {
            return "it is the default and has nothing to tune"
                    + (choice.faster(Role.LIBRARY).isPresent()
                            ? ""
                            : ", and no other queue of the library is clearly faster");
        }
        return choice.find(Subjects.DEFAULT)
                .map(standard -> "it is " + speed(choice.queue(), standard) + " as the default, " + standard.name())
                .orElse("the default, " + Subjects.DEFAULT + ", did not finish");
    }

    /** Why a queue of the library that is faster than the recommendation was not chosen. */
    private String passedOver(CellResult faster) {
        String reason = isDefault()
                ? "a lead of less than " + percent(Choice.WORTHWHILE_LEAD) + " is too small to be worth a change"
                : "the recommendation is exact, simpler or smaller, or has the clearer lead over the default";
        return faster.name() + " is faster, at " + speed(faster, choice.queue()) + ", but " + reason;
    }

    private String lateness() {
        return choice.queue().isExact()
                ? "none: it is exact, and keeps order"
                : "under " + resolution(choice.queue()) + ", where " + Units.exactDuration(maxLateness)
                        + " is allowed; no order within a tick";
    }

    private String against(String peer) {
        return choice.find(peer)
                .map(other -> choice.ranking().outcome(choice.queue(), other).label() + ": "
                        + speed(choice.queue(), other) + " as " + peer)
                .orElse(peer + " was not timed; see below");
    }

    /** Undecided does not mean alike, so this says how large a gap the noise could hide. */
    private String mostAtStake(List<CellResult> undecided) {
        double most = undecided.stream()
                .mapToDouble(other -> choice.queue().over(other).high())
                .max()
                .orElseThrow();
        return most < 2
                ? "The intervals allow a subject to be up to " + Units.ratio(Math.max(1, most)) + " times as fast."
                : "The timings varied so much that a subject could be twice as fast; run it again on an idle machine.";
    }

    private String table() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("subject", "resolution", "ns/op", "95% interval", "bytes/timer", ""));
        for (CellResult result : choice.ranking().field()) {
            rows.add(List.of(
                    result.name(),
                    resolution(result),
                    Units.number(result.cost().value()),
                    interval(result.cost()),
                    Units.number(Choice.passes(result).retainedBytesPerTimer()),
                    result.equals(choice.queue())
                            ? "recommended"
                            : choice.outcomeOf(result).label()));
        }
        return Terminal.table(rows, 1).indent(2);
    }

    private boolean isDefault() {
        return choice.queue().name().equals(Subjects.DEFAULT);
    }

    private static String withJava(Choice choice) {
        return choice.queue().name() + "\n    " + choice.java() + "\n";
    }

    private static String speed(CellResult one, CellResult other) {
        Estimate speed = other.over(one);
        return Units.ratio(speed.value()) + " (" + Units.ratio(speed.low()) + " to " + Units.ratio(speed.high())
                + ") times as fast";
    }

    /** A subject that was far behind has one fork, and so no interval. */
    private static String interval(Estimate cost) {
        return cost.hasInterval() ? Units.number(cost.low()) + " to " + Units.number(cost.high()) : "";
    }

    private static String resolution(CellResult result) {
        return result.isExact()
                ? "exact"
                : Units.longDuration((double) Choice.passes(result).resolutionNs());
    }

    private static String names(List<CellResult> results) {
        return results.size() <= MOST_NAMED
                ? Units.list(results.stream().map(CellResult::name).toList())
                : results.size() + " subjects, marked below";
    }

    private static String percent(double share) {
        return Units.number(100 * share) + "%";
    }
}
