package dev.timerlab.bench.harness.virtual;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.sun.management.ThreadMXBean;
import dev.timerlab.bench.harness.Collector;
import dev.timerlab.bench.harness.Watchdog;
import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.loop.VirtualClock;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.HdrHistogram.Histogram;

/** The untimed JVM of a cell: it checks the subject, and then measures its pauses, allocation and memory. */
public final class CheckMain {
    /** What starts the line of output that has the findings, as JSON. */
    public static final String FINDINGS = "findings: ";

    /** Time for the compiler to catch up once the referee has stepped aside. */
    private static final Duration WARMUP = Duration.ofMillis(250);

    /** A small window is repeated for this long, so that the 99.9th percentile has turns beyond it. */
    private static final Duration LEAST_WATCH = Duration.ofMillis(100);

    private record Turns(Histogram nanos, double allocatedBytesPerOp) {}

    private CheckMain() {}

    public static void main(String[] args) throws IOException {
        VirtualJob job = VirtualJob.decode(args[0]);
        Watchdog.start(job.timeLimitSeconds());
        CheckResult findings = examine(job.trial(), job.source().name());
        ObjectWriter ascii = new ObjectMapper().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);
        System.out.println(FINDINGS + ascii.writeValueAsString(findings));
    }

    private static CheckResult examine(Trial trial, String workload) {
        VirtualClock clock = new VirtualClock(0);
        Subject subject = trial.kind().create(trial.workload().load(trial.size()));
        RefereeCounts tally = new RefereeCounts();
        Referee referee = new Referee(subject, clock, tally);
        boolean real = trial.kind().keepsTimers();
        Simulation rig = new Simulation(trial, real ? referee : subject, clock);
        referee.finish();
        long checked = rig.operations();

        Collector.tenureIfAsked();
        watch(rig, 0, WARMUP);
        Turns turns = watch(rig, trial.window(), LEAST_WATCH);
        Passes passes = new Passes(
                subject.resolution(),
                turns.allocatedBytesPerOp(),
                real ? (double) subject.retainedBytes() / Math.max(1, tally.peakLive()) : 0,
                turns.nanos().getMaxValue(),
                turns.nanos().getValueAtPercentile(99.9),
                tally.meanLateness(),
                tally.maxLateness(),
                (double) tally.emptyWakeups() / checked);
        boolean exact = real && subject.resolution() == 1;
        return new CheckResult(passes, exact ? tally.profile(workload, trial.size()) : null);
    }

    /** Times every turn, for at least this many operations and this long. */
    private static Turns watch(Simulation rig, long operations, Duration least) {
        Histogram nanos = new Histogram(Duration.ofDays(1).toNanos(), 3);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long first = rig.operations();
        long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
        long now = System.nanoTime();
        long end = now + least.toNanos();
        while ((rig.operations() - first < operations || now - end < 0) && !rig.isOutOfTime()) {
            long start = System.nanoTime();
            rig.turn();
            now = System.nanoTime();
            nanos.recordValue(now - start);
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - allocatedBefore;
        return new Turns(nanos, (double) allocated / Math.max(1, rig.operations() - first));
    }
}
