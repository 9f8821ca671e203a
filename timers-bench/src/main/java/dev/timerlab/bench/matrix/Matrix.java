package dev.timerlab.bench.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.realtime.ServiceSetup;
import dev.timerlab.bench.harness.realtime.TraceLoad;
import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.plan.LatencyRequest;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;

/** Runs plans into folders. It writes no report. */
public final class Matrix {
    private Matrix() {}

    /**
     * Runs a request into a new folder, with progress on standard error.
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
     * Runs an experiment, from the start or from where a stored run of it stopped.
     *
     * @param out told what is wrong with a plugin's queue
     * @param err told of progress
     */
    public static Run run(Experiment experiment, RunFolder folder, boolean resume, PrintWriter out, PrintWriter err) {
        return RoundRunner.run(new VirtualSuite(experiment, out, err), folder, resume, err);
    }

    /** Runs the plan of a {@link LatencyRequest} in the same way. */
    public static Run runInRealTime(Plan plan, RunFolder folder, boolean resume, PrintWriter err) {
        return RoundRunner.run(new RealTimeSuite(plan), folder, resume, err);
    }

    /** Plays the load of a trace on its own service, which comes first, and on the alternatives. */
    public static Run raceDropIns(
            String trace, List<ServiceSetup> entrants, TraceLoad load, RunFolder folder, PrintWriter err) {
        return RoundRunner.run(DropInSuite.of(trace, entrants, load), folder, false, err);
    }
}
