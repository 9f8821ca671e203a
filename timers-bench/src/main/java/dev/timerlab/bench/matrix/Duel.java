package dev.timerlab.bench.matrix;

import dev.timerlab.bench.Variant;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Headlines;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import java.util.List;

/**
 * A subject and its rivals in one comparison: a {@linkplain Headlines headline}, or in a race a queue and its twin.
 *
 * @param rivals never empty
 * @param precision the share to which the ratio of the subject and its best rival should be known, unless they are decided
 */
record Duel(CellResult subject, Ranking rivals, double precision) {
    /** Those that have figures on both sides. */
    static List<Duel> of(Plan plan, List<CellResult> cells) {
        Ranking ranking = Ranking.of(plan, cells);
        List<Headlines.Question> twins = ranking.field().stream()
                .map(result -> Variant.parse(result.name()))
                .filter(name -> name.build().isPresent())
                .map(name -> new Headlines.Question(
                        name.name(), "its twin", cell -> isTwin(name, Variant.parse(cell.name()))))
                .toList();
        // A race is meant to find a change just past its margin, which takes a narrower interval.
        double precision = ranking.timing().margin() / (twins.isEmpty() ? 1 : 2);
        return (twins.isEmpty() ? new Headlines(plan, cells).all() : twins)
                .stream()
                        .flatMap(question -> ranking.field().stream()
                                .filter(result -> result.name().equals(question.subject()))
                                .map(subject -> new Duel(subject, ranking.where(question.isRival()), precision)))
                        .filter(duel -> !duel.rivals.field().isEmpty())
                        .toList();
    }

    CellResult bestRival() {
        return rivals.field().get(0);
    }

    private static boolean isTwin(Variant one, Variant other) {
        return !one.equals(other) && one.withoutBuild().equals(other.withoutBuild());
    }
}
