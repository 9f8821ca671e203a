package dev.timerlab.bench.matrix;

import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.JmhResults;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.result.WorkloadProfile;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The one runner. It carries out what is left of a run: in each comparison it checks every subject, measures them in
 * rounds of one fork each, and then gives extra rounds to those that are undecided. In an adaptive plan, those that are far
 * behind stop after the first round. The folder is written whenever JVMs have finished.
 */
final class RoundRunner {
    /** Time for a signal that was sent to the whole run, such as Ctrl-C, to end this JVM too. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final Suite suite;
    private final RunFolder folder;
    private final Progress progress;
    private final RunInfo info;
    private final JmhResults jmh;
    private final Map<Cell, CellResult> cells = new LinkedHashMap<>();
    private final List<WorkloadProfile> profiles;

    private RoundRunner(Suite suite, RunFolder folder, Run start, PrintWriter err) {
        this.suite = suite;
        this.folder = folder;
        progress = new Progress(suite, err);
        info = start.info();
        jmh = folder.readJmh();
        profiles = new ArrayList<>(start.profiles());
        suite.admit(start.cells()).forEach(result -> cells.put(result.cell(), result));
    }

    /** Runs a suite into a folder, from the start or from where a stored run of the same plan stopped. */
    static Run run(Suite suite, RunFolder folder, boolean resume, PrintWriter err) {
        return folder.whileLocked(() -> new RoundRunner(suite, folder, start(suite, folder, resume), err).finish());
    }

    private static Run start(Suite suite, RunFolder folder, boolean resume) {
        RunInfo wanted = Provenance.describe(suite.kind(), suite.plan());
        if (!folder.describesRun()) {
            folder.requireRoomFor(wanted);
            return Run.unmeasured(wanted);
        }
        if (!resume) {
            throw new BadInputException(
                    folder.dir() + " already holds a run; add --resume to continue it, or choose another --out");
        }
        Run stored = folder.read();
        Provenance.difference(stored.info(), wanted).ifPresent(why -> {
            throw new BadInputException("cannot resume " + folder.dir() + ": " + why);
        });
        return stored;
    }

    private Run finish() {
        progress.announce(store().cells(), folder.dir());
        for (Group group : info.plan().groups()) {
            if (suite.hasChecks()) {
                batches(group, pending(group.cells(), result -> result.passes() == null))
                        .forEach(batch -> check(group, batch));
            }
            plannedRound(group, 0);
            stopThoseFarBehind(group);
            IntStream.range(1, group.timing().forks()).forEach(round -> plannedRound(group, round));
            for (Set<Cell> undecided = undecided(group); !undecided.isEmpty(); undecided = undecided(group)) {
                extraRound(group, undecided);
            }
            if (group.timing().profiled()) {
                results(group).stream()
                        .filter(result -> result.status() == Status.OK && result.profile() == null)
                        .forEach(result -> profile(group, result));
            }
        }
        return snapshot();
    }

    private void check(Group group, List<Cell> batch) {
        succeeded(batch, some -> suite.check(group, some)).forEach((result, check) -> {
            WorkloadProfile seen = check.profile();
            if (seen != null
                    && profiles.stream()
                            .noneMatch(known -> known.size() == seen.size()
                                    && known.workload().equals(seen.workload()))) {
                profiles.add(seen);
            }
            cells.put(result.cell(), result.withPasses(check.passes()));
        });
        storeAndShow(batch);
    }

    private void plannedRound(Group group, int round) {
        List<Cell> due =
                pending(group.cellsInOrderOf(round), result -> result.forks().size() == round);
        boolean firstToFinish = results(group).stream()
                .noneMatch(
                        result -> result.status() == Status.OK && result.forks().size() > 1);
        for (List<Cell> batch : batches(group, due)) {
            succeeded(batch, some -> suite.measure(group, some, round, jmh))
                    .forEach((result, fork) -> add(group, result, fork));
            if (firstToFinish && round > 0 && pending(due, any -> true).isEmpty()) {
                Screening.correctedForDrift(results(group)).forEach(result -> cells.put(result.cell(), result));
            }
            storeAndShow(batch);
        }
    }

    private void stopThoseFarBehind(Group group) {
        List<CellResult> behind = Screening.farBehind(info.plan(), results(group));
        behind.forEach(result -> cells.put(result.cell(), result));
        if (!behind.isEmpty()) {
            store();
        }
    }

    /** The correction for drift needs the whole round, so it is stored in one piece. */
    private void extraRound(Group group, Set<Cell> undecided) {
        int round = result(undecided.iterator().next()).forks().size();
        List<Cell> due =
                group.cellsInOrderOf(round).stream().filter(undecided::contains).toList();
        Map<CellResult, Fork> forks = new LinkedHashMap<>();
        batches(group, due)
                .forEach(batch -> forks.putAll(succeeded(batch, some -> suite.measure(group, some, round, jmh))));
        double correction = ExtraRounds.driftCorrection(forks);
        forks.forEach((result, fork) -> add(group, result, fork.scaled(correction)));
        storeAndShow(due);
    }

    /** A profile only explains a cell's figures, so they stand if it fails. */
    private void profile(Group group, CellResult result) {
        suite.profile(group, result.cell())
                .handle(
                        recorded -> {
                            WholeFiles.write(folder.recording(result.cell()), recorded.recording());
                            cells.put(result.cell(), result.withProfile(recorded.profile()));
                            storeAndShow(List.of(result.cell()));
                        },
                        ended -> progress.note("cannot profile " + result.cell().label() + ": " + ended.detail()));
    }

    /**
     * Runs a JVM for each cell, ends the cells whose JVM gave no answer, and returns the answers of the others. A JVM
     * that a signal ended says nothing about its subject, so its batch is run once more, whole, to keep it side by side.
     */
    private <T> Map<CellResult, T> succeeded(List<Cell> batch, Function<List<Cell>, Map<Cell, Answer<T>>> jvms) {
        Map<Cell, Answer<T>> answers = jvms.apply(batch);
        if (answers.values().stream()
                .anyMatch(answer -> answer instanceof Answer.Ended<T> ended && ended.signalled())) {
            LockSupport.parkNanos(GRACE.toNanos());
            answers = jvms.apply(batch);
        }
        Map<CellResult, T> values = new LinkedHashMap<>();
        answers.forEach((cell, answer) -> answer.handle(value -> values.put(result(cell), value), ended -> {
            cells.put(cell, result(cell).endedAs(ended.status(), ended.detail()));
            jmh.remove(cell);
        }));
        return values;
    }

    /** As few batches as the machine has room for, of about equal size. */
    private List<List<Cell>> batches(Group group, List<Cell> due) {
        int most = suite.jvmsAtOnce(group);
        int count = (due.size() + most - 1) / most;
        return IntStream.range(0, count)
                .mapToObj(batch -> due.subList(batch * due.size() / count, (batch + 1) * due.size() / count))
                .toList();
    }

    private Set<Cell> undecided(Group group) {
        return ExtraRounds.next(info.plan(), results(group));
    }

    private List<CellResult> results(Group group) {
        return group.cells().stream().map(this::result).toList();
    }

    private List<Cell> pending(List<Cell> order, Predicate<CellResult> isDue) {
        return order.stream()
                .filter(cell -> result(cell).status() == Status.PENDING && isDue.test(result(cell)))
                .toList();
    }

    private void add(Group group, CellResult result, Fork fork) {
        cells.put(result.cell(), result.withFork(fork, group.timing().forks()));
    }

    private void storeAndShow(List<Cell> changed) {
        progress.show(changed.stream().map(this::result).toList(), store().cells());
    }

    private Run store() {
        Run run = snapshot();
        folder.write(run, jmh);
        return run;
    }

    private Run snapshot() {
        return new Run(info, List.copyOf(cells.values()), List.copyOf(profiles));
    }

    private CellResult result(Cell cell) {
        return requireNonNull(cells.get(cell));
    }
}
