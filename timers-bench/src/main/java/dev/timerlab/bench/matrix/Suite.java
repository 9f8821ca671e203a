package dev.timerlab.bench.matrix;

import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.virtual.CheckJob;
import dev.timerlab.bench.harness.virtual.ProfileJob;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.JmhResults;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.RunKind;
import java.util.List;
import java.util.Map;

/** What a kind of run adds to the {@link RoundRunner}: how its cells are admitted, checked and measured. */
interface Suite {
    RunKind kind();

    Plan plan();

    /** Where the plan departs from what was asked for. */
    default List<String> notes() {
        return List.of();
    }

    /** About how long one JVM of a cell takes. */
    double jvmSeconds(Cell cell);

    /** Returns a run's cells, with those ended that must not be measured. */
    default List<CellResult> admit(List<CellResult> cells) {
        return cells;
    }

    /** Whether a cell must pass {@link #check} before it is measured. */
    default boolean hasChecks() {
        return false;
    }

    default Map<Cell, Answer<CheckJob.Result>> check(Group group, List<Cell> cells) {
        throw new UnsupportedOperationException();
    }

    /** The most cells that {@link #check} and {@link #measure} may be given together. */
    default int jvmsAtOnce(Group group) {
        return 1;
    }

    /**
     * Runs one fork of each cell.
     *
     * @param round counted from 0
     * @param jmh takes JMH's own account of each fork, if JMH timed it
     */
    Map<Cell, Answer<Fork>> measure(Group group, List<Cell> cells, int round, JmhResults jmh);

    /** Runs a cell under Flight Recorder. It is called only if the plan asks for profiles. */
    default Answer<ProfileJob.Result> profile(Group group, Cell cell) {
        throw new UnsupportedOperationException();
    }
}
