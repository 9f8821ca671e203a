package dev.timerlab.bench.matrix;

import dev.timerlab.bench.Collector;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.virtual.CheckJob;
import dev.timerlab.bench.harness.virtual.ProfileJob;
import dev.timerlab.bench.harness.virtual.TimingJob;
import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.plan.Forecast;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.JmhResults;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.result.Timing;
import dev.timerlab.bench.verify.Verifier;
import dev.timerlab.bench.verify.VerifyResult;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The matrix: queues under the event loop in virtual time. Whatever is not timed runs on all cores, and timed JVMs take
 * turns.
 *
 * @param out told what is wrong with a plugin's queue
 * @param err told of the verification's progress
 */
record VirtualSuite(Experiment experiment, PrintWriter out, PrintWriter err) implements Suite {
    /** The first forks of a cell each measure the pauses in one window. */
    private static final int PAUSE_WINDOWS = 3;

    private static final int CELLS_WORTH_AN_ARCHIVE = 10;

    @Override
    public RunKind kind() {
        return RunKind.MATRIX;
    }

    @Override
    public Plan plan() {
        return experiment.plan();
    }

    @Override
    public List<String> notes() {
        return experiment.notes();
    }

    @Override
    public double jvmSeconds(Cell cell) {
        return Forecast.jvmSeconds(experiment, cell);
    }

    /** A plugin's queue that breaks the contract gets no time in any cell. One that has begun its cells has passed. */
    @Override
    public List<CellResult> admit(List<CellResult> cells) {
        Map<String, Optional<String>> faults = new HashMap<>();
        cells.stream()
                .filter(result -> result.passes() != null)
                .forEach(result -> faults.put(result.name(), Optional.empty()));
        List<CellResult> admitted = new ArrayList<>();
        for (CellResult result : cells) {
            if (result.status() != Status.PENDING) {
                admitted.add(result);
            } else if (!experiment.isMeantFor(result.cell())) {
                int most = experiment.subject(result.name()).maxSize();
                admitted.add(result.endedAs(Status.SKIPPED, "meant for up to " + Units.count(most, "timer")));
            } else {
                admitted.add(faults.computeIfAbsent(result.name(), this::verify)
                        .map(fault -> result.endedAs(Status.FAILED, "verification: " + fault))
                        .orElse(result));
            }
        }
        return admitted;
    }

    @Override
    public boolean hasChecks() {
        return true;
    }

    @Override
    public Map<Cell, Answer<CheckJob.Result>> check(Group group, List<Cell> cells) {

        List<String> flags = flags(group, CheckJob.FLAGS);
        return TurnTaking.onAllCores(
                cells,
                cell -> ChildJvm.call(
                        flags,
                        new CheckJob(experiment.job(cell, 0)),
                        Duration.ofSeconds(group.timeLimitSeconds()),
                        CheckJob.Result.class));
    }

    @Override
    public int jvmsAtOnce(Group group) {
        return MemoryBudget.ofThisMachine().jvms(Collector.heapMegabytes(group.jvmFlags()));
    }

    @Override
    public Map<Cell, Answer<Fork>> measure(Group group, List<Cell> cells, int round, JmhResults jmh) {
        Timing timing = group.timing();
        List<String> flags = flags(group, TimingJob.FLAGS);
        Function<Cell, ChildJvm> start = cell -> new ChildJvm(
                flags,
                new TimingJob(
                        experiment.job(cell, round),
                        timing.warmupMillis(),
                        timing.measureMillis(),
                        round < PAUSE_WINDOWS),
                Duration.ofSeconds(group.timeLimitSeconds()));
        Map<Cell, Answer<Fork>> forks = new LinkedHashMap<>();
        TurnTaking.run(cells, start)
                .forEach((cell, answer) -> forks.put(cell, answer.map(result -> {
                    jmh.add(cell, round, result.jmhJson());
                    return result.fork();
                })));
        return forks;
    }

    @Override
    public Answer<ProfileJob.Result> profile(Group group, Cell cell) {
        return new ProfileJob(experiment.job(cell, 0), group.timing().warmupMillis())
                .call(group.jvmFlags(), Duration.ofSeconds(group.timeLimitSeconds()));
    }

    private List<String> flags(Group group, List<String> ofJob) {
        List<String> archive = plan().cells().size() < CELLS_WORTH_AN_ARCHIVE ? List.of() : ClassArchive.FLAGS;
        return Stream.of(group.jvmFlags(), ofJob, archive).flatMap(List::stream).toList();
    }

    /** The start of what is wrong with a subject; empty if it passed, or is not a plugin's. */
    private Optional<String> verify(String subject) {
        return experiment.pluginJar(subject).flatMap(jar -> {
            err.println("Verifying " + subject);
            VerifyResult result = Verifier.verify(jar, subject, plan().seed());
            // A failure is a result, so it goes with the results.
            (result.passed() ? err : out).println(result.text());
            result.warnings().forEach(warning -> err.println("  note: " + warning));
            return result.passed()
                    ? Optional.empty()
                    : Optional.of(result.text().lines().limit(2).collect(Collectors.joining(": ")));
        });
    }
}
