package dev.timerlab.bench.harness.realtime;

import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.Watchdog;
import dev.timerlab.bench.latency.result.Ending;
import dev.timerlab.bench.latency.result.Fork;
import dev.timerlab.bench.latency.result.Metric;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Both ends of a child JVM that measures one subject in one scenario, and prints a line for each figure. */
public final class RealTimeMain {
    /** The seconds from a timeout's start to its deadline, in the scenarios that measure a rate. */
    public static final int TIMEOUT_SECONDS = 30;

    private static final String FIGURE = "figure ";
    private static final String UNAVAILABLE = "unavailable: ";
    private static final String FAILED = "failed: ";
    /** The status that {@code -XX:+ExitOnOutOfMemoryError} gives. */
    private static final int OUT_OF_MEMORY_EXIT = 3;
    /** Those of SIGHUP, SIGINT and SIGTERM, which say nothing of the subject. */
    private static final Set<Integer> STOPPED_EXITS = Set.of(129, 130, 143);

    private RealTimeMain() {}

    /** Runs a job in a new JVM. It is empty if someone stopped that JVM. */
    public static Optional<Fork> fork(RealTimeJob job, int round, List<String> jvmFlags) {
        return read(job, round, ChildJvm.run(jvmFlags, RealTimeMain.class, job.arguments()));
    }

    /** The child's entry. It halts, since a subject's threads would keep it alive. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            System.out.println(FAILED + failure);
            Runtime.getRuntime().halt(1);
        });
        RealTimeJob job = RealTimeJob.parse(arguments);
        Watchdog.start(job.timeLimitSeconds());
        measure(job).forEach((metric, figure) -> System.out.println(FIGURE + metric + " " + figure));
        Runtime.getRuntime().halt(0);
    }

    static Optional<Fork> read(RealTimeJob job, int round, ChildJvm child) {
        if (STOPPED_EXITS.contains(child.exit())) {
            return Optional.empty();
        }
        Map<Metric, Double> figures = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            child.after(FIGURE + metric + " ").ifPresent(figure -> figures.put(metric, Double.valueOf(figure)));
        }
        Ending ending = Ending.FAILED;
        String detail = child.after(FAILED).orElse("its JVM exited with status " + child.exit());
        if (child.exit() == 0 && figures.containsKey(job.scenario().headline())) {
            ending = Ending.OK;
            detail = "";
        } else if (child.exit() == Watchdog.TIMEOUT_EXIT) {
            ending = Ending.TIMEOUT;
            detail = "ran past the limit of " + job.timeLimitSeconds() + " s";
        } else if (child.exit() == OUT_OF_MEMORY_EXIT) {
            ending = Ending.OUT_OF_MEMORY;
            detail = "ran out of heap";
        } else if (child.after(UNAVAILABLE).isPresent()) {
            ending = Ending.UNAVAILABLE;
            detail = child.after(UNAVAILABLE).orElseThrow();
        }
        return Optional.of(new Fork(job.scenario(), job.subject(), round, ending, detail, figures));
    }

    private static Map<Metric, Double> measure(RealTimeJob job) throws IOException, InterruptedException {
        CpuMeter meter = new CpuMeter();
        return switch (job.scenario().kind()) {
            case LATENESS -> LatenessScenario.measure(start(job), job, meter);
            case IDLE -> idle(start(job), job, meter);
            case RPC, OLDEST, NEWEST -> RateScenario.measure(start(job), job, meter);
            case ECHO -> EchoScenario.measure(job, meter);
        };
    }

    private static TimerService<?> start(RealTimeJob job) {
        try {
            return TimerServices.start(job.subject());
        } catch (UnsupportedOperationException unavailable) {
            System.out.println(UNAVAILABLE + unavailable.getMessage());
            throw unavailable;
        }
    }

    private static Map<Metric, Double> idle(TimerService<?> service, RealTimeJob job, CpuMeter meter)
            throws InterruptedException {
        service.schedule(() -> {}, TimeUnit.HOURS.toNanos(1));
        Thread.sleep(job.warmUpMillis());
        CpuMeter.Reading before = meter.read();
        Thread.sleep(job.measureMillis());
        return meter.since(before);
    }
}
