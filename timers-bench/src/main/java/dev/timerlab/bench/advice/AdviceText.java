package dev.timerlab.bench.advice;

import dev.timerlab.bench.Durations;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.result.Estimate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The advice for a person: whether the choice matters, the choice, the trace, and the figures.
 *
 * @param notes what was not timed, and why
 */
record AdviceText(String name, TraceDescription trace, Duration maxLateness, Choice choice, List<String> notes) {
    private static final int NAMED_TIES = 3;
    private static final double NOISY = 2;

    String text() {
        boolean whole = choice.find(Candidates.JDK_HEAP).isPresent()
                && choice.find(Candidates.JDK_TREE).isPresent()
                && choice.find(Candidates.NETTY).isPresent();
        List<String> parts = new ArrayList<>();
        parts.add(Layout.paragraph(CpuImpact.of(trace, choice.field(), whole)));
        choice.winningPeer()
                .ifPresent(peer -> parts.add(
                        Layout.paragraph("A peer wins: " + peer.name() + " is " + times(peer.speedOver(choice.pick()))
                                + " as the library's queue below. If you use it already, keep it.")));
        parts.add("Recommended: " + choice.pick().name() + "\n\n    " + choice.java() + "\n");
        parts.add(Layout.facts(facts()));
        choice.exact()
                .filter(exact -> !choice.pick().exact())
                .ifPresent(exact -> parts.add("If timers must fire on time and in order: "
                        + exact.pick().name() + "\n\n    " + exact.java() + "\n"));
        parts.add("The trace, " + Words.oneLine(name) + "\n" + trace.text());
        parts.add("The candidates, under G1, with the harness's own cost included\n" + table());
        if (!notes.isEmpty()) {
            parts.add(notes.stream().map(Layout::paragraph).collect(Collectors.joining()));
        }
        return String.join("\n", parts);
    }

    private List<List<String>> facts() {
        Score pick = choice.pick();
        double bytes = pick.passes().retainedBytesPerTimer();
        List<List<String>> facts = new ArrayList<>();
        facts.add(List.of("why", why()));
        facts.add(List.of("cost", Words.number(pick.ns()) + " ns an operation"));
        facts.add(List.of(
                "lateness",
                pick.exact()
                        ? "none: it is exact, and keeps order"
                        : "under " + Layout.time((double) pick.passes().resolutionNs()) + ", where "
                                + Durations.format(maxLateness) + " is allowed; no order within a tick"));
        facts.add(List.of(
                "memory",
                Layout.bytes(bytes * trace.live().peak()) + " at the peak, or " + Words.number(bytes)
                        + " bytes a timer, without payloads"));
        facts.add(List.of("the JDK", margin(Candidates.JDK_HEAP)));
        facts.add(List.of("", margin(Candidates.JDK_TREE)));
        facts.add(List.of("Netty", margin(Candidates.NETTY)));
        List<String> ties = choice.ties().stream().map(Score::name).toList();
        if (!ties.isEmpty()) {
            String others = ties.size() <= NAMED_TIES ? Words.list(ties) : ties.size() + " others, marked below";
            facts.add(List.of("ties with", others + ": within the noise, or within 10%"));
        }
        if (choice.ties().stream().anyMatch(tie -> tie.speedOver(pick).high() > NOISY)) {
            facts.add(
                    List.of(
                            "noise",
                            "the timings varied so much that a tie may hide a queue that is twice as fast; run it again on an idle machine"));
        }
        return facts;
    }

    private String why() {
        Score pick = choice.pick();
        if (pick.name().equals(Subjects.DEFAULT)) {
            return "it is the default, has nothing to tune, and no other queue of the library is clearly faster";
        }
        return choice.find(Subjects.DEFAULT)
                .map(byDefault -> "it is " + times(pick.speedOver(byDefault)) + " as the default, " + byDefault.name())
                .orElse("the default, " + Subjects.DEFAULT + ", did not finish");
    }

    private String margin(String peer) {
        return choice.find(peer).map(this::margin).orElse(peer + " has no time; see below");
    }

    private String margin(Score peer) {
        Score pick = choice.pick();
        if (peer.beats(pick)) {
            return "slower: " + peer.name() + " is " + times(peer.speedOver(pick));
        }
        return (pick.beats(peer) ? "" : "a tie: ") + times(pick.speedOver(peer)) + " as " + peer.name();
    }

    private static String times(Estimate speed) {
        return Words.ratio(speed.value()) + " (" + Words.ratio(speed.low()) + " to " + Words.ratio(speed.high())
                + ") times as fast";
    }

    private String table() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("queue", "resolution", "ns/op", "95% interval", "bytes/timer", ""));
        for (Score score : choice.field()) {
            Estimate cost = Estimate.of(score.forks());
            Score pick = choice.pick();
            rows.add(List.of(
                    score.name(),
                    score.exact()
                            ? "exact"
                            : Layout.time((double) score.passes().resolutionNs()),
                    Words.number(cost.value()),
                    Words.number(cost.low()) + " to " + Words.number(cost.high()),
                    Words.number(score.passes().retainedBytesPerTimer()),
                    score.equals(pick)
                            ? "recommended"
                            : score.ties(pick) ? "tie" : score.beats(pick) ? "faster" : "slower"));
        }
        return Layout.table(rows);
    }
}
