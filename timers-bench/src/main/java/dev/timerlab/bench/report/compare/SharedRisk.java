package dev.timerlab.bench.report.compare;

import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Ratio;
import java.util.List;
import java.util.Map;

/**
 * Every test gives noise another chance to pass for a change, so the tests share one risk. They do so by the
 * Benjamini-Hochberg procedure: k of n changes count if each is significant at k/n of the risk. One cell among many thus
 * needs strong evidence, and many cells that moved together need less.
 */
final class SharedRisk {
    /** The chance that noise may pass for a change anywhere in a page. */
    static final double TOTAL = 0.05;

    private SharedRisk() {}

    /** The keys of the ratios that are beyond a margin in one direction, which is faster or slower. */
    static <K> List<K> clearly(Outcome direction, Map<K, Ratio> ratios, double margin, double sharedRisk) {
        List<K> found = List.copyOf(ratios.keySet());
        int assumed;
        do {
            assumed = found.size();
            double risk = sharedRisk * assumed / ratios.size();
            found = found.stream()
                    .filter(key -> requireNonNull(ratios.get(key)).outcome(margin, risk) == direction)
                    .toList();
        } while (found.size() < assumed);
        return found;
    }

    /** Whether the whole 95% interval of a ratio is within a margin. */
    static boolean isWithin(Ratio ratio, double margin) {
        return ratio.outcome(margin, TOTAL) == Outcome.EQUIVALENT;
    }
}
