package dev.timerlab.bench.report;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.chart.Words;
import java.util.List;
import java.util.Optional;

/**
 * Who is fastest in a contest at one precision.
 *
 * @param field the subjects that are precise enough, cheapest first
 * @param leaders the cheapest and all that are not clearly slower than it; empty if no winner may be named
 */
record Verdict(Contest contest, List<Entry> field, List<Entry> leaders) {

    static Verdict of(Contest contest, Precision precision) {
        return of(contest, contest.ranking().stream().filter(precision::admits).toList());
    }

    static Verdict of(Contest contest, List<Entry> field) {
        boolean judged = contest.enoughForks() && contest.finished() && field.size() > 1;
        List<Entry> leaders = field.stream()
                .filter(entry -> judged && !entry.clearlySlowerThan(field.get(0)))
                .toList();
        return new Verdict(contest, field, leaders);
    }

    List<String> names() {
        return leaders.stream().map(Entry::name).toList();
    }

    Optional<Entry> bestPeer() {
        return field.stream().filter(entry -> entry.role() == Role.PEER).findFirst();
    }

    /** The best peer's cost over the lowest; empty without a peer, or if no winner may be named. */
    Optional<Double> peerOverFastest() {
        return bestPeer()
                .filter(peer -> !leaders.isEmpty())
                .map(peer -> peer.over(field.get(0)).value());
    }

    /** The answer in a word or two, with which {@link #sentence} begins. */
    String lead() {
        return switch (leaders.size()) {
            case 0 -> "No winner";
            case 1 -> leaders.get(0).name();
            default -> "A tie";
        };
    }

    String sentence() {
        return lead()
                + switch (leaders.size()) {
                    case 0 -> ": " + whyNot() + ".";
                    case 1 -> win();
                    default -> tie();
                };
    }

    private String whyNot() {
        if (!contest.finished()) {
            return "the comparison is not finished";
        }
        if (field.isEmpty()) {
            return "no queue this precise was timed";
        }
        if (field.size() == 1) {
            return "only " + withCost(field.get(0)) + " was timed";
        }
        return "too few forks to tell " + Words.count(field.size(), "queue") + " apart";
    }

    private String win() {
        Entry winner = field.get(0);
        Entry next = field.get(1);
        String againstPeer = bestPeer()
                .filter(peer -> !peer.equals(winner))
                .map(peer -> peer.equals(next) ? ", which is the best peer" : ", and " + overPeer(peer))
                .orElse("");
        return (winner.role() == Role.PEER ? ", a peer," : "") + " is fastest at " + cost(winner) + " an operation: "
                + margin(next) + " the next, " + next.name() + againstPeer + ".";
    }

    private String tie() {
        String againstPeer = bestPeer()
                .map(peer -> leaders.contains(peer)
                        ? " The best peer, " + peer.name() + ", is in the tie."
                        : " " + field.get(0).name() + " is " + overPeer(peer) + ".")
                .orElse("");
        return " between " + Words.list(leaders.stream().map(Verdict::withCost).toList()) + "." + againstPeer;
    }

    private String overPeer(Entry peer) {
        return margin(peer) + " the best peer, " + peer.name();
    }

    private String margin(Entry slower) {
        return Words.ratio(slower.over(field.get(0)).value()) + " times as fast as";
    }

    private static String withCost(Entry entry) {
        return entry.name() + " (" + cost(entry) + ")";
    }

    private static String cost(Entry entry) {
        return Words.number(entry.cost().value()) + " ns";
    }
}
