package dev.timerlab.bench.latency;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.Collector;
import dev.timerlab.bench.harness.realtime.RealTimeJob;
import dev.timerlab.bench.harness.realtime.RealTimeMain;
import dev.timerlab.bench.latency.result.Ending;
import dev.timerlab.bench.latency.result.Fork;
import dev.timerlab.bench.latency.result.LatencyFolder;
import dev.timerlab.bench.latency.result.LatencyPlan;
import dev.timerlab.bench.latency.result.LatencyPlan.Group;
import dev.timerlab.bench.latency.result.LatencyRun;
import dev.timerlab.bench.latency.result.LatencyRun.Info;
import dev.timerlab.bench.matrix.FolderClaim;
import dev.timerlab.bench.matrix.Provenance;
import dev.timerlab.bench.report.latency.LatencyReport;
import dev.timerlab.bench.result.RunFolder;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Runs a plan, one child JVM at a time, and stores each fork as it ends. */
public final class LatencyRunner {
    private static final List<String> IN_THE_WAY =
            List.of(LatencyFolder.FORKS, LatencyFolder.INFO, "results.csv", "index.html", "report.md", "charts");

    /** Runs a job in a JVM with some flags, as {@link RealTimeMain#fork} does. */
    interface Forker {
        Optional<Fork> fork(RealTimeJob job, int round, List<String> jvmFlags);
    }

    private record Turn(Group group, String subject, int round) {}

    private LatencyRunner() {}

    /**
     * Returns the run, which is unfinished if someone stopped one of its JVMs.
     *
     * @param progress gets a line for each fork
     * @throws BadInputException if the folder holds another run or a report, or cannot be written
     */
    public static LatencyRun run(LatencyPlan plan, LatencyFolder folder, PrintWriter progress) {
        return run(plan, folder, progress, RealTimeMain::fork);
    }

    static LatencyRun run(LatencyPlan plan, LatencyFolder folder, PrintWriter progress, Forker forker) {
        try (FolderClaim claim = new FolderClaim(new RunFolder(folder.dir()))) {
            claim.requireAbsent(IN_THE_WAY);
            LatencyRun run = new LatencyRun(describe(plan), List.of());
            folder.write(run);
            List<Turn> turns = turns(plan);
            progress.println("Up to " + turns.size() + " JVMs, each stored in " + folder.dir() + " as it ends.");
            for (int i = 0; i < turns.size(); i++) {
                Turn turn = turns.get(i);
                if (run.cell(turn.group(), turn.subject()).ending() != Ending.PENDING) {
                    continue;
                }
                Optional<Fork> fork = forker.fork(job(plan, turn), turn.round(), flags(plan, turn.group()));
                if (fork.isEmpty()) {
                    break;
                }
                run = run.with(fork.get());
                folder.write(run);
                progress.println("[" + (i + 1) + "/" + turns.size() + "] " + LatencyReport.line(fork.get()));
            }
            return run;
        }
    }

    /** Each round of a comparison starts one subject further on, so that none is always first. */
    private static List<Turn> turns(LatencyPlan plan) {
        List<Turn> turns = new ArrayList<>();
        for (Group group : plan.groups()) {
            List<String> order = new ArrayList<>(group.subjects());
            for (int round = 1; round <= group.forks(); round++) {
                for (String subject : order) {
                    turns.add(new Turn(group, subject, round));
                }
                Collections.rotate(order, -1);
            }
        }
        return turns;
    }

    private static RealTimeJob job(LatencyPlan plan, Turn turn) {
        Group group = turn.group();
        return new RealTimeJob(
                group.scenario(),
                turn.subject(),
                plan.seed() + turn.round() - 1,
                plan.timeLimitSeconds(),
                group.warmUpMillis(),
                group.measureMillis(),
                plan.load());
    }

    private static List<String> flags(LatencyPlan plan, Group group) {
        List<String> flags = new ArrayList<>(Collector.G1.jvmFlags(group.heapMegabytes()));
        flags.addAll(plan.jvmFlags());
        return flags;
    }

    private static Info describe(LatencyPlan plan) {
        return new Info(
                Info.KIND,
                Info.FORMAT_VERSION,
                Provenance.toolVersion(),
                Provenance.build(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                Provenance.machine(),
                plan);
    }
}
