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
 */
public record CellResult(
        Cell cell,
        Status status,
        String detail,
        List<Double> forks,
        @Nullable Passes passes) {
    public CellResult {
        forks = List.copyOf(forks);
    }

    public static CellResult pending(Cell cell) {
        return new CellResult(cell, Status.PENDING, "", List.of(), null);
    }

    public CellResult withPasses(Passes measured) {
        return new CellResult(cell, status, detail, forks, measured);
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
