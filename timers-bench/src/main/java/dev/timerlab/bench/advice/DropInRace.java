package dev.timerlab.bench.advice;

import dev.timerlab.bench.Collector;
import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.realtime.ServiceSetup;
import dev.timerlab.bench.harness.realtime.ServiceSetup.Design;
import dev.timerlab.bench.harness.realtime.TraceJob;
import dev.timerlab.bench.harness.realtime.TraceJob.Result;
import dev.timerlab.bench.harness.realtime.TraceLoad;
import dev.timerlab.bench.plan.LatencyRequest;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Plays the busiest part of a trace on the service that it came from, and on the drop-in, in JVMs that take turns. */
final class DropInRace {
    static final int ROUNDS = 4;

    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final int BASE_MEGABYTES = 256;
    private static final int ROWS_PER_MEGABYTE = 3_000;

    private DropInRace() {}

    /** The original comes first and the drop-in last. An executor that keeps cancelled tasks is also tried without that. */
    static List<ServiceSetup> entrants(ServiceSetup original, boolean cancels) {
        return switch (original.design()) {
            case HASHED_WHEEL_TIMER -> List.of(original, original.as(Design.NETTY_TIMER));
            case JDK_EXECUTOR ->
                cancels
                        ? List.of(
                                original,
                                original.as(Design.JDK_EXECUTOR_REMOVING),
                                original.as(Design.TIMER_SCHEDULER))
                        : List.of(original, original.as(Design.TIMER_SCHEDULER));
            default -> List.of(original, original.as(Design.TIMER_SCHEDULER));
        };
    }

    /** Returns each entrant's results, round by round, or the ending of the first JVM that gave none. */
    static Answer<Map<Design, List<Result>>> run(List<ServiceSetup> entrants, TraceLoad load, PrintWriter progress) {
        List<String> flags = new ArrayList<>(Collector.G1.jvmFlags(BASE_MEGABYTES + load.rows() / ROWS_PER_MEGABYTE));
        flags.addAll(LatencyRequest.JVM_FLAGS);
        // A full collection then leaves no dead object behind, so the heap can be weighed.
        flags.add("-XX:MarkSweepDeadRatio=0");
        Map<Design, List<Result>> results = new LinkedHashMap<>();
        entrants.forEach(entrant -> results.put(entrant.design(), new ArrayList<>()));
        List<ServiceSetup> order = new ArrayList<>(entrants);
        for (int round = 1; round <= ROUNDS; round++) {
            progress.println("  round " + round + " of " + ROUNDS);
            progress.flush();
            for (ServiceSetup entrant : order) {
                Answer<Result> answer = ChildJvm.call(flags, new TraceJob(entrant, load), LIMIT, Result.class);
                if (!(answer instanceof Answer.Given<Result> given)) {
                    return answer.map(none -> results);
                }
                Objects.requireNonNull(results.get(entrant.design())).add(given.value());
            }
            Collections.reverse(order);
        }
        return new Answer.Given<>(results);
    }
}
