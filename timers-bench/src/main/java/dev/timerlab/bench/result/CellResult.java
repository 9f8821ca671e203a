package dev.timerlab.bench.result;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a cell so far.
 *
 * @param detail why the status is not ok, in one line; empty if there is nothing to say
 * @param forks nanoseconds an operation in each JMH fork; fork i of every subject in a comparison ran in round i
 * @param passes null until the subject has passed its check
 * @param stated the cost in {@code results.csv}, if it is not what the forks give, as after an edit
 */
public record CellResult(
        Cell cell,
        Status status,
        String detail,
        List<Double> forks,
        @Nullable Passes passes,
        @Nullable Estimate stated) {
    public CellResult {
        forks = List.copyOf(forks);
    }

    /** As measured. */
    public CellResult(Cell cell, Status status, String detail, List<Double> forks, @Nullable Passes passes) {
        this(cell, status, detail, forks, passes, null);
    }

    /** Nanoseconds an operation, of a cell that is ok. */
    public Estimate cost() {
        return stated == null ? Estimate.of(forks) : stated;
    }

    /** This cost over another of its comparison, round by round. */
    public Estimate over(CellResult other) {
        Estimate paired = Estimate.ofRatio(forks, other.forks);
        if ((stated == null && other.stated == null) || equals(other)) {
            return paired;
        }
        double ratio = cost().value() / other.cost().value();
        boolean pairs = hasItsForksSpread() && other.hasItsForksSpread();
        double spread = StrictMath.exp(
                pairs
                        ? paired.logRadius()
                        : StrictMath.hypot(cost().logRadius(), other.cost().logRadius()));
        return new Estimate(
                ratio,
                ratio / spread,
                ratio * spread,
                cost().hasInterval() && other.cost().hasInterval());
    }

    /** True also of a cost that was only rounded or scaled. */
    private boolean hasItsForksSpread() {
        return Math.abs(cost().logRadius() - Estimate.of(forks).logRadius()) < 0.001;
    }

    public static CellResult pending(Cell cell) {
        return new CellResult(cell, Status.PENDING, "", List.of(), null);
    }

    public CellResult withPasses(Passes measured) {
        return new CellResult(cell, status, detail, forks, measured, stated);
    }

    /** Adds a fork. The last of those planned makes the cell ok. */
    public CellResult withFork(double nsPerOp, int planned) {
        List<Double> all = Stream.concat(forks.stream(), Stream.of(nsPerOp)).toList();
        return new CellResult(cell, all.size() < planned ? Status.PENDING : Status.OK, detail, all, passes);
    }

    /** Ends the cell with no time. */
    public CellResult endedAs(Status end, String why) {
        return new CellResult(cell, end, why, List.of(), passes);
    }
}
