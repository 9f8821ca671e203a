package dev.timerlab.bench.report.compare;

/**
 * How much change is let pass, as shares: 0.1 is 10%.
 *
 * @param threshold the least change of a cell that matters
 * @param drift the most by which a whole run is believed to move for no reason but its machine
 */
public record Tolerance(double threshold, double drift) {
    double logThreshold() {
        return StrictMath.log1p(threshold);
    }

    double logDrift() {
        return StrictMath.log1p(drift);
    }
}
