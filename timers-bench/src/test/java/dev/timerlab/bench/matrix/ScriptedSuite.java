package dev.timerlab.bench.matrix;

import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.virtual.CheckJob;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.JmhResults;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunKind;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;

/** A real plan whose JVMs are replaced by a script. It notes each batch that it is asked for. */
final class ScriptedSuite implements Suite {
    final List<String> steps = new ArrayList<>();

    /** How a subject's JVM ends at a step, by the step's number and the subject, if it is to end badly. */
    final Map<String, Answer.Ended<Object>> endings = new HashMap<>();

    int killedAt = -1;
    int jvmsAtOnce = 100;

    /** The cost of a subject in a round. */
    ToDoubleBiFunction<String, Integer> cost = (subject, round) -> 10.0 * subject.length() + round;

    private final Suite real;

    ScriptedSuite(Suite real) {
        this.real = real;
    }

    static ScriptedSuite of(Request request) {
        return new ScriptedSuite(new VirtualSuite(Planner.plan(request), silent(), silent()));
    }

    static PrintWriter silent() {
        return new PrintWriter(Writer.nullWriter());
    }

    Run run(Path dir, boolean resume) {
        return RoundRunner.run(this, new RunFolder(dir), resume, silent());
    }

    @Override
    public RunKind kind() {
        return real.kind();
    }

    @Override
    public Plan plan() {
        return real.plan();
    }

    @Override
    public double jvmSeconds(Cell cell) {
        return real.jvmSeconds(cell);
    }

    @Override
    public List<CellResult> admit(List<CellResult> cells) {
        return real.admit(cells);
    }

    @Override
    public boolean hasChecks() {
        return real.hasChecks();
    }

    @Override
    public int jvmsAtOnce(Group group) {
        return kind() == RunKind.MATRIX ? jvmsAtOnce : real.jvmsAtOnce(group);
    }

    @Override
    public Map<Cell, Answer<CheckJob.Result>> check(Group group, List<Cell> cells) {
        return step("check", cells, cell -> new CheckJob.Result(new Passes(Map.of(Metric.RESOLUTION_NS, 1.0)), null));
    }

    @Override
    public Map<Cell, Answer<Fork>> measure(Group group, List<Cell> cells, int round, JmhResults jmh) {
        return step("time", cells, cell -> {
            double figure = cost.applyAsDouble(cell.queue(), round);
            jmh.add(
                    cell,
                    round,
                    "[{\"primaryMetric\": {\"scorePercentiles\": {\"50.0\": 0}, \"rawData\": [[" + figure + "]]}}]");
            return new Fork(
                    Map.of(kind().headline(cell.comparison()), figure, Metric.COLLECTIONS, 2.0),
                    kind() == RunKind.MATRIX ? List.of(figure) : List.of());
        });
    }

    private <T> Map<Cell, Answer<T>> step(String name, List<Cell> cells, Function<Cell, T> value) {
        if (steps.size() == killedAt) {
            throw new CancellationException();
        }
        Map<Cell, Answer<T>> answers = new LinkedHashMap<>();
        for (Cell cell : cells) {
            Answer.Ended<Object> ending = endings.get(steps.size() + " " + cell.queue());
            answers.put(cell, ending == null ? new Answer.Given<>(value.apply(cell)) : ending.recast());
        }
        steps.add(name + " " + cells.stream().map(Cell::queue).collect(Collectors.joining(" ")));
        return answers;
    }
}
