package dev.timerlab.bench.report.compare;

/**
 * How much two stored runs may differ. Both figures are shares: 0.1 is 10%.
 *
 * @param threshold the least change of a cell that matters
 * @param drift how far the machine alone may move a whole run
 */
public record Tolerance(double threshold, double drift) {
    double logThreshold() {
        return StrictMath.log1p(threshold);
    }

    double logDrift() {
        return StrictMath.log1p(drift);
    }
}
