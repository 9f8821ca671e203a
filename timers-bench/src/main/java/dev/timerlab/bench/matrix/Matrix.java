package dev.timerlab.bench.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.harness.virtual.CheckResult;
import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.result.WorkloadProfile;
import dev.timerlab.bench.verify.Finding;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Carries out what is left of a run. In each comparison it checks every subject, and then times them in rounds of one
 * fork each, so that a drifting machine hits all alike. The folder is written after every JVM.
 */
public final class Matrix {
    /** Time for a signal that was sent to the whole run, such as Ctrl-C, to end this JVM too. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final RunInfo info;
    private final RunFolder folder;
    private final Jvms jvms;
    private final Progress progress;
    private final JmhJson jmh;
    private final Map<Cell, CellResult> cells = new LinkedHashMap<>();
    private final List<WorkloadProfile> profiles;

    Matrix(Run start, RunFolder folder, Jvms jvms, Progress progress) {
        this.info = start.info();
        this.folder = folder;
        this.jvms = jvms;
        this.progress = progress;
        this.jmh = new JmhJson(folder);
        this.profiles = new ArrayList<>(start.profiles());
        start.cells().forEach(result -> cells.put(result.cell(), result));
    }

    /**
     * Runs a request into a new folder, with progress on standard error. It writes no report.
     *
     * @throws BadInputException if the request is wrong, or the folder holds a run
     */
    public static Run run(Request request, Path dir) {
        return run(request, dir, new PrintWriter(System.err, true, UTF_8));
    }

    /** As {@link #run(Request, Path)}, with progress written elsewhere. */
    public static Run run(Request request, Path dir, PrintWriter progress) {
        return run(Planner.plan(request), new RunFolder(dir), false, progress, progress);
    }

    /**
     * Runs an experiment into a folder, from the start or from where a stored run of it stopped.
     *
     * @param out told what is wrong with a plugin's queue
     * @param err told of progress
     */
    public static Run run(Experiment experiment, RunFolder folder, boolean resume, PrintWriter out, PrintWriter err) {
        try (FolderClaim claim = new FolderClaim(folder)) {
            Run start = Start.of(experiment, claim, resume);
            return new Matrix(start, folder, new ForkedJvms(experiment), new Progress(experiment, out, err)).finish();
        }
    }

    /** Tells whether a subject was wrong, or one of the library's own queues ran out of time or memory. */
    public static boolean hasFailed(Run run) {
        return run.cells().stream().anyMatch(result -> switch (result.status()) {
            case FAILED -> true;
            case TIMEOUT, OUT_OF_MEMORY ->
                run.info().plan().subjects().stream()
                        .anyMatch(subject -> subject.role() == Role.LIBRARY
                                && subject.name().equals(result.cell().queue()));
            case OK, PENDING, SKIPPED -> false;
        });
    }

    Run finish() {
        info.plan().subjects().stream()
                .filter(subject -> subject.role() == Role.PLUGIN)
                .forEach(subject -> verify(subject.name()));
        store();
        progress.announce(snapshot().cells(), folder.dir());
        for (Group group : info.plan().groups()) {
            for (Cell cell : group.cells()) {
                if (result(cell).status() == Status.PENDING && result(cell).passes() == null) {
                    check(group, result(cell));
                }
            }
            for (int round = 0; round < info.plan().forks(); round++) {
                timeRound(group, round);
            }
        }
        return snapshot();
    }

    /** A queue that breaks the contract gets no time in any cell. One that has begun its cells has passed. */
    private void verify(String queue) {
        List<CellResult> own = cells.values().stream()
                .filter(result -> result.cell().queue().equals(queue))
                .toList();
        if (own.stream().anyMatch(result -> result.passes() != null)
                || own.stream().noneMatch(result -> result.status() == Status.PENDING)) {
            return;
        }
        progress.verifying(queue);
        Finding finding = jvms.verify(queue);
        progress.verified(finding);
        if (!finding.passed()) {
            String why = "verification: " + finding.text().lines().limit(2).collect(Collectors.joining(": "));
            own.forEach(result -> cells.put(result.cell(), result.endedAs(Status.FAILED, why)));
        }
    }

    private void check(Group group, CellResult before) {
        Supplier<Outcome<CheckResult>> jvm =
                () -> jvms.probe(group, before.cell().queue());
        step(before, jvm, findings -> {
            WorkloadProfile seen = findings.profile();
            if (seen != null
                    && profiles.stream()
                            .noneMatch(known -> known.size() == seen.size()
                                    && known.workload().equals(seen.workload()))) {
                profiles.add(seen);
            }
            return before.withPasses(findings.passes());
        });
    }

    /** Each round starts further along the list, so that no subject is always first or last. */
    private void timeRound(Group group, int round) {
        int forks = info.plan().forks();
        List<Cell> order = new ArrayList<>(group.cells());
        Collections.rotate(order, -round * Math.max(1, order.size() / forks));
        for (Cell cell : order) {
            CellResult before = result(cell);
            if (before.status() == Status.PENDING && before.forks().size() == round) {
                step(before, () -> jvms.time(group, cell.queue()), fork -> {
                    CellResult after = before.withFork(fork.nsPerOp(), forks);
                    jmh.put(after, fork.json());
                    return after;
                });
            }
        }
    }

    /** Runs one JVM and stores what came of it. One that was ended from outside gets a second try. */
    private <T> void step(CellResult before, Supplier<Outcome<T>> jvm, Function<T, CellResult> onSuccess) {
        Outcome<T> outcome = jvm.get();
        if (outcome instanceof Outcome.Ended<T> ended && ended.signalled()) {
            LockSupport.parkNanos(GRACE.toNanos());
            outcome = jvm.get();
        }
        CellResult after;
        if (outcome instanceof Outcome.Ended<T> ended) {
            after = before.endedAs(ended.status(), ended.detail());
            jmh.remove(before.cell());
        } else {
            after = onSuccess.apply(((Outcome.Done<T>) outcome).value());
        }
        cells.put(after.cell(), after);
        store();
        progress.show(after, snapshot().cells());
    }

    private void store() {
        jmh.write();
        folder.write(snapshot());
    }

    private CellResult result(Cell cell) {
        return Objects.requireNonNull(cells.get(cell));
    }

    private Run snapshot() {
        return new Run(info, List.copyOf(cells.values()), List.copyOf(profiles));
    }
}
