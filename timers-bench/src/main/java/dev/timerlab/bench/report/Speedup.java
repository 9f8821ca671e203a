package dev.timerlab.bench.report;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Headlines;
import dev.timerlab.bench.result.Outcome;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** One subject beside one rival, in one comparison. */
record Speedup(ComparisonResult comparison, CellResult subject, CellResult rival) {
    /**
     * A subject beside each of its rivals, the best first. An unfinished comparison gives none, since its best rival may
     * be still to come. A figure of 0 has no ratio.
     */
    static Stream<Speedup> of(ComparisonResult comparison, String subject, Rivals rivals) {
        List<CellResult> field = comparison.ranking().field().stream()
                .filter(cell ->
                        comparison.ranking().finished() && !cell.values().contains(0.0))
                .toList();
        return field.stream()
                .filter(cell -> cell.name().equals(subject))
                .flatMap(cell -> field.stream()
                        .filter(rival -> !rival.equals(cell) && rivals.include().test(comparison, rival))
                        .map(rival -> new Speedup(comparison, cell, rival)));
    }

    /** Above 1, the subject is ahead. */
    Estimate ratio() {
        return rival.over(subject);
    }

    Outcome outcome() {
        return comparison.ranking().outcome(subject, rival);
    }

    /**
     * Whom a subject is compared with.
     *
     * @param best the words for the fastest of them
     */
    record Rivals(String best, BiPredicate<ComparisonResult, CellResult> include) {
        static final Rivals PEERS =
                new Rivals("the best peer", (comparison, cell) -> comparison.role(cell.name()) == Role.PEER);

        static final Rivals IMPORTABLE_PEERS = new Rivals(
                "the best importable peer",
                PEERS.include.and((comparison, cell) ->
                        Imports.obstacle(comparison, cell.name()).isEmpty()));

        static final Rivals LIBRARY = new Rivals(
                "the library's best other queue",
                (comparison, cell) -> comparison.role(cell.name()) == Role.LIBRARY
                        && !Variant.parse(cell.name()).base().equals(Headlines.DEFAULT_QUEUE));

        Rivals exactOnes() {
            return new Rivals(best, include.and((comparison, cell) -> cell.isExact()));
        }
    }
}
