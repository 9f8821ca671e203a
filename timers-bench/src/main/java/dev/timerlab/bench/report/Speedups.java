package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.report.Speedup.Rivals;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Headlines;
import dev.timerlab.bench.result.Outcome;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * How one subject stands to its best rival in each of some comparisons. The subject is fixed beforehand, and only the
 * rival is chosen by the results.
 *
 * @param rival words such as "the best exact peer"
 */
record Speedups(String subject, String rival, List<Speedup> all) {
    static final Speedups NONE = new Speedups("", "", List.of());

    static Speedups of(List<ComparisonResult> comparisons, String subject, Rivals rivals) {
        return new Speedups(
                subject,
                rivals.best(),
                comparisons.stream()
                        .flatMap(comparison ->
                                Speedup.of(comparison, subject, rivals).limit(1))
                        .toList());
    }

    static Speedups of(List<ComparisonResult> comparisons, Headlines.Question question) {
        return of(
                comparisons,
                question.subject(),
                new Rivals(
                        question.rival(),
                        (comparison, cell) -> question.isRival().test(cell)));
    }

    /** The answers to those of some questions that have any. */
    static List<Speedups> of(List<ComparisonResult> comparisons, List<Headlines.Question> questions) {
        return questions.stream()
                .map(question -> of(comparisons, question))
                .filter(each -> !each.isEmpty())
                .toList();
    }

    /** The columns of a table that sums up each row's speed-ups, of which it must have some. */
    static List<Column<Speedups>> summaryColumns() {
        return List.of(
                new Column<>("Geometric mean", each -> Tables.ratio(each.mean())),
                new Column<>("Worst", each -> Tables.ratio(each.worst().ratio().value())),
                Column.count("Won", each -> each.with(Outcome.FASTER).size()),
                Column.count("Tied", each -> each.with(Outcome.EQUIVALENT).size()),
                Column.count("Undecided", each -> each.with(Outcome.UNDECIDED).size()),
                Column.count("Lost", each -> each.with(Outcome.SLOWER).size()));
    }

    String title() {
        return subject + " against " + rival;
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    Speedups where(Predicate<Speedup> wanted) {
        return new Speedups(subject, rival, all.stream().filter(wanted).toList());
    }

    Optional<Speedup> in(ComparisonResult comparison) {
        return all.stream()
                .filter(each -> each.comparison().key().equals(comparison.key()))
                .findFirst();
    }

    List<Speedup> with(Outcome outcome) {
        return all.stream().filter(each -> each.outcome() == outcome).toList();
    }

    /** The geometric mean, in which every comparison counts alike. */
    double mean() {
        return Estimate.of(all.stream().map(each -> each.ratio().value()).toList())
                .value();
    }

    Speedup worst() {
        return Collections.min(
                all, Comparator.comparingDouble(each -> each.ratio().value()));
    }

    boolean canJudge() {
        return all.stream()
                .anyMatch(each -> each.comparison().ranking().timing().canJudge());
    }

    /** Whether it both wins more often than it loses, and is faster on average. */
    boolean isAhead() {
        return with(Outcome.FASTER).size() > with(Outcome.SLOWER).size() && mean() > 1;
    }

    boolean isBehind() {
        return with(Outcome.FASTER).size() < with(Outcome.SLOWER).size() && mean() < 1;
    }

    /** A sentence, after a space, for each of the few rivals that beat the subject most often. */
    String losses(int rivals) {
        return group(with(Outcome.SLOWER), loss -> loss.rival().name()).stream()
                .sorted(Comparator.comparingInt(same -> -same.size()))
                .limit(rivals)
                .map(same -> new Speedups(subject, rival, same).lossesToOneRival())
                .collect(Collectors.joining());
    }

    /** Completes a sentence about the subject: "is 1.50 times as fast as the best peer on average". */
    String speed() {
        return "is " + (mean() < 1 ? "only " : "") + Units.ratio(mean()) + " times as fast as " + rival
                + (all.size() > 1 ? " on average" : "");
    }

    /** Such as "loses 2 of 9 comparisons, and 1 is undecided". */
    String lossCount() {
        int undecided = with(Outcome.UNDECIDED).size();
        return "loses " + howMany(Outcome.SLOWER) + " of " + Units.count(all.size(), "comparison")
                + (undecided == 0 ? "" : ", and " + undecided + (undecided == 1 ? " is" : " are") + " undecided");
    }

    /** Its {@link #speed}, followed by how many comparisons it wins and loses. */
    String standing() {
        String speed = speed();
        if (!canJudge()) {
            return speed + ".";
        }
        if (all.size() == 1) {
            return speed
                    + switch (all.get(0).outcome()) {
                        case FASTER -> ", which is a clear win.";
                        case SLOWER -> ", which is a clear loss.";
                        case EQUIVALENT -> ", which is a tie.";
                        case UNDECIDED -> ", but that gap may be noise.";
                    };
        }
        int ties = with(Outcome.EQUIVALENT).size();
        int undecided = with(Outcome.UNDECIDED).size();
        return speed + ". Of " + Units.count(all.size(), "comparison") + ", it wins " + howMany(Outcome.FASTER)
                + (ties > 0 ? ", ties " + ties : "") + " and loses " + howMany(Outcome.SLOWER)
                + (undecided > 0 ? "; " + undecided + (undecided == 1 ? " is" : " are") + " undecided." : ".");
    }

    private String lossesToOneRival() {
        Speedup worst = worst();
        CellResult winner = worst.rival();
        String whom = winner.name()
                + (winner.passes() == null || winner.isExact()
                        ? ""
                        : ", which may fire " + worst.comparison().resolution(winner) + " late");
        String factor = Units.ratio(1 / worst.ratio().value());
        return all.size() == 1
                ? " On " + worst.comparison().place() + ", it loses to " + whom + ", by a factor of " + factor + "."
                : " It loses " + all.size() + " to " + whom + ", by a factor of up to " + factor + ", on "
                        + ComparisonResult.workloads(
                                all.stream().map(Speedup::comparison).toList()) + ".";
    }

    private String howMany(Outcome outcome) {
        return with(outcome).isEmpty() ? "none" : Integer.toString(with(outcome).size());
    }
}
