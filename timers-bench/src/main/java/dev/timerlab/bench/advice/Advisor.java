package dev.timerlab.bench.advice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.workload.WorkloadSource;
import dev.timerlab.bench.matrix.Matrix;
import dev.timerlab.bench.plan.Preset;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.report.Choice;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.trace.Trace;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Times the queues that suit a trace, as {@code bench} does, and recommends one. It takes about two minutes. */
public final class Advisor {
    private Advisor() {}

    /**
     * Advises on a trace file whose format can be told from it, with progress on standard error.
     *
     * @param maxLateness how late a timer may fire; up to a nanosecond allows only exact queues
     * @param dir a new folder for the run and the advice
     * @throws BadInputException if the trace cannot be read or timed, or the folder holds a run
     */
    public static Advice advise(Path file, Duration maxLateness, Path dir) {
        PrintWriter err = new PrintWriter(System.err, true, UTF_8);
        return advise(String.valueOf(file.getFileName()), Trace.load(file, null, err::println), maxLateness, dir, err);
    }

    /** As {@link #advise(Path, Duration, Path)}, for a trace that has been read. The name is for the reader. */
    public static Advice advise(String name, Trace trace, Duration maxLateness, Path dir, PrintWriter progress) {
        return advise(name, trace, maxLateness, dir, request -> Matrix.run(request, dir, progress));
    }

    static Advice advise(String name, Trace trace, Duration maxLateness, Path dir, Function<Request, Run> matrix) {
        if (maxLateness.isNegative()) {
            throw new BadInputException("the lateness allowed cannot be negative");
        }
        TraceDescription description = TraceDescription.of(trace);
        requireTimers(name, description);
        requireUnused(dir);
        QueueAdviceText advice = race(name, TraceSource.of(trace), description, maxLateness, null, matrix);
        String text = advice.verdict() + "\n" + advice.details();
        new RunFolder(dir).write(RunFolder.ADVICE, text);
        return new Advice(advice.choice().queue().name(), advice.choice().java(), text, description, advice.run());
    }

    /** Refuses a folder that has a run or advice in it already. */
    public static void requireUnused(Path dir) {
        if (new RunFolder(dir).holdsRun() || Files.exists(dir.resolve(RunFolder.ADVICE))) {
            throw new BadInputException(dir + " already holds a run or its advice; choose another --out");
        }
    }

    static void requireTimers(String name, TraceDescription trace) {
        if (trace.schedules() == 0) {
            throw new BadInputException(name + ": the trace sets no timer, so there is nothing to advise on");
        }
    }

    static QueueAdviceText race(
            String name,
            TraceSource trace,
            TraceDescription description,
            Duration maxLateness,
            @Nullable Path plugin,
            Function<Request, Run> matrix) {
        Shortlist shortlist = Shortlist.of(description, maxLateness);
        List<String> subjects = new ArrayList<>(shortlist.subjects());
        Request request = Request.preset(Preset.DEFAULT);
        if (plugin != null) {
            subjects.addAll(Plugin.open(plugin).requireQueues());
            request = request.plugin(plugin);
        }
        Excerpt excerpt = Excerpt.of(description);
        Run run = time(name, trace, excerpt, request.queues(subjects.toArray(String[]::new)), matrix);
        List<String> notes = notes(description, excerpt, shortlist, run);
        Plan plan = run.info().plan();
        Choice choice = Choice.of(Ranking.of(plan, run.cells()), plan)
                .orElseThrow(() ->
                        new BadInputException("no queue of the library could be timed. " + String.join(" ", notes)));
        return new QueueAdviceText(name, description, maxLateness, choice, run, notes);
    }

    /** The matrix is given a copy of the excerpt, so that every JVM reads the same rows of a log that is growing. */
    private static Run time(
            String name, TraceSource trace, Excerpt excerpt, Request request, Function<Request, Run> matrix) {
        try {
            Path copy = TraceSource.temporaryFile();
            try {
                trace.read(rows -> excerpt.write(rows, copy));
                return matrix.apply(request.trace(WorkloadSource.trace(name, copy, "csv")));
            } finally {
                Files.deleteIfExists(copy);
            }
        } catch (IOException problem) {
            throw new BadInputException("cannot write a temporary copy of the trace: " + problem.getMessage(), problem);
        }
    }

    private static List<String> notes(TraceDescription trace, Excerpt excerpt, Shortlist shortlist, Run run) {
        List<String> notes = new ArrayList<>(shortlist.notes());
        if (excerpt.rows() < trace.rows()) {
            notes.add(
                    "Only " + Units.count(excerpt.rows(), "row")
                            + " around the peak of live timers were timed, from row " + Units.count(excerpt.from() + 1L)
                            + " on, after the timers that were pending there had been scheduled. 'timerlab bench --trace' times them all.");
        }
        if (run.cells().stream().anyMatch(CellResult::waitedForACore)) {
            notes.add("The machine was busy with other work, so these figures are less certain than they look.");
        }
        run.cells().stream()
                .filter(result -> result.status() != Status.OK)
                .forEach(result -> notes.add(result.name() + " could not be timed: " + result.detail() + "."));
        return notes;
    }
}
