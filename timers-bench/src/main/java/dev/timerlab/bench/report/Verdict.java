package dev.timerlab.bench.report;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Ranking;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;

/** A {@link Ranking} in words. It decides nothing itself. */
record Verdict(ComparisonResult comparison, Ranking ranking) {
    /** The verdict among all the subjects of a comparison. */
    static Verdict of(ComparisonResult comparison) {
        return new Verdict(comparison, comparison.ranking());
    }

    /** Such as "1.20 to 1.85"; empty for an estimate without an interval. */
    static String interval(Estimate estimate, DoubleFunction<String> format) {
        return estimate.hasInterval() ? format.apply(estimate.low()) + " to " + format.apply(estimate.high()) : "";
    }

    List<String> leaders() {
        return ranking.leaders().stream().map(CellResult::name).toList();
    }

    /** Empty without a peer, or if no verdict may be given. */
    Optional<CellResult> bestPeer() {
        return ranking.verdict()
                .flatMap(any -> ranking.field().stream().filter(this::isPeer).findFirst());
    }

    /** The ranking must not be empty. */
    CellResult best() {
        return ranking.field().get(0);
    }

    String sentence() {
        return opening() + rest();
    }

    /** The leaders for a table, after the best one's marker. */
    Value value() {
        String words = ranking.verdict()
                .map(outcome -> Units.list(leaders()) + (outcome == Outcome.FASTER ? "" : " (" + outcome.label() + ")"))
                .orElse("no winner");
        return Value.subjects(
                words, leaders().stream().limit(1).map(comparison::look).toList());
    }

    private String opening() {
        return ranking.verdict()
                .map(outcome -> switch (outcome) {
                    case FASTER -> best().name();
                    case EQUIVALENT -> "Equivalent";
                    case UNDECIDED, SLOWER -> "Undecided";
                })
                .orElse("No winner");
    }

    private String rest() {
        return ranking.verdict()
                .map(outcome -> switch (outcome) {
                    case FASTER -> faster();
                    case EQUIVALENT -> ": " + equivalents(withFigure(best())) + bestPeerSentence();
                    case UNDECIDED, SLOWER -> undecided() + bestPeerSentence();
                })
                .orElseGet(() -> ": " + whyNoVerdict() + ".");
    }

    private String whyNoVerdict() {
        if (!ranking.finished()) {
            return "the comparison is not finished";
        }
        return switch (ranking.field().size()) {
            case 0 -> "no subject can be ranked";
            case 1 -> "only " + withFigure(best()) + " can be ranked";
            default -> "there are too few forks to tell " + ranking.field().size() + " subjects apart";
        };
    }

    private String faster() {
        CellResult next = ranking.field().get(1);
        String againstPeer = bestPeer()
                .filter(peer -> !peer.equals(best()))
                .map(peer -> peer.equals(next) ? ", which is the best peer" : ", and " + leadOverPeer(peer))
                .orElse("");
        return (isPeer(best()) ? ", a peer," : "") + " is fastest at " + figure(best())
                + switch (best().headline()) {
                    case NS_PER_OP -> " per operation: ";
                    case CPU_NS_PER_TIMER -> " of CPU time per timer: ";
                    default -> ": ";
                }
                + leadOver(next) + " the next, "
                + next.name() + againstPeer + ".";
    }

    private String undecided() {
        List<String> rivals = otherLeaders(Outcome.UNDECIDED).stream()
                .map(cell -> cell.name() + " (" + figure(cell) + ratioToBest(cell) + ")")
                .toList();
        return ": " + withFigure(best()) + " measured best, but this run cannot separate it from " + Units.list(rivals)
                + "." + (otherLeaders(Outcome.EQUIVALENT).isEmpty() ? "" : " " + equivalents(best().name()));
    }

    private String equivalents(String best) {
        List<String> others = otherLeaders(Outcome.EQUIVALENT).stream()
                .map(Verdict::withFigure)
                .toList();
        return Units.list(others) + (others.size() == 1 ? " is" : " are") + " within "
                + Units.number(100 * ranking.timing().margin()) + "% of " + best + ".";
    }

    private List<CellResult> otherLeaders(Outcome outcome) {
        return ranking.leaders().stream()
                .skip(1)
                .filter(cell -> ranking.outcome(cell, best()) == outcome)
                .toList();
    }

    private String bestPeerSentence() {
        return bestPeer()
                .map(peer -> ranking.leaders().contains(peer)
                        ? " The best peer is " + peer.name() + "."
                        : " " + best().name() + " is " + leadOverPeer(peer) + ".")
                .orElse("");
    }

    /** A figure of 0 has no ratio. */
    private String ratioToBest(CellResult cell) {
        Estimate ratio = cell.over(best());
        return ratio.hasInterval()
                ? "; ratio " + Units.ratio(ratio.value()) + ", 95% interval " + interval(ratio, Units::ratio)
                : "";
    }

    private String leadOverPeer(CellResult peer) {
        return leadOver(peer) + " the best peer, " + peer.name();
    }

    private String leadOver(CellResult slower) {
        return Units.ratio(slower.over(best()).value()) + " times as fast as";
    }

    private boolean isPeer(CellResult cell) {
        return comparison.role(cell.name()) == Role.PEER;
    }

    private static String withFigure(CellResult cell) {
        return cell.name() + " (" + figure(cell) + ")";
    }

    private static String figure(CellResult cell) {
        String number = cell.headline().format(cell.cost().value());
        return switch (cell.headline().unit()) {
            case NANOS_PER_OP -> number + " ns";
            case THROUGHPUT -> number + " pairs per second";
            case DURATION -> "a median of " + number;
            case BYTES, COUNT, SHARE, CORES -> number;
        };
    }
}
