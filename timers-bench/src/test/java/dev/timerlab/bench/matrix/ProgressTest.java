package dev.timerlab.bench.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Status;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final Experiment experiment = Planner.plan(Request.preset("quick")
            .queues("radix-wheel", "unsorted-list")
            .workloads("keepalive")
            .sizes(100, 1_000_000));

    @Test
    void aSkippedCellIsNoProgress() {
        assertThat(percentWhenDone(cell -> false)).isZero();
    }

    @Test
    void smallCellsCountForLessThanALargeOne() {
        assertThat(percentWhenDone(cell -> cell.comparison().size() == 100)).isBetween(1, 49);
    }

    @Test
    void aFinishedRunIsAtAHundred() {
        assertThat(percentWhenDone(cell -> true)).isEqualTo(100);
    }

    private int percentWhenDone(Predicate<Cell> done) {
        List<CellResult> cells = experiment.plan().cells().stream()
                .map(cell -> experiment.isMeantFor(cell)
                        ? timed(cell, done.test(cell))
                        : CellResult.pending(cell).endedAs(Status.SKIPPED, "too large"))
                .toList();
        StringWriter line = new StringWriter();
        new Progress(experiment, new PrintWriter(Writer.nullWriter()), new PrintWriter(line)).show(cells.get(0), cells);
        return Integer.parseInt(line.toString().substring(1, 4).strip());
    }

    private static CellResult timed(Cell cell, boolean done) {
        return done ? CellResult.pending(cell).withFork(50, 1) : CellResult.pending(cell);
    }
}
