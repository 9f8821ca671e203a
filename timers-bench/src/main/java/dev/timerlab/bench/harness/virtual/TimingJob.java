package dev.timerlab.bench.harness.virtual;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.bench.harness.ChildJob;
import dev.timerlab.bench.harness.ChildMain;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Metric;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * A timed JVM of a cell. Once it is warm, and after each slice, it sends the number of slices left and waits for a
 * {@link Turn}. The turn after its last slice measures the pauses, if asked to, and brings the {@link Result}.
 *
 * <p>JMH runs inside this JVM and forks no other, since the JVM is already one subject's own.
 */
public record TimingJob(VirtualJob job, int warmupMillis, int measureMillis, boolean withPauses) implements ChildJob {
    public static final List<String> FLAGS = List.of(
            // JMH's lock is one file for the whole machine, and the JVMs of a comparison are alive together.
            "-Djmh.ignoreLock=true",
            // Detection would start yet another JVM, and a slice returns a single number.
            "-Djmh.blackhole.autoDetect=false");

    /** The parent's message that the machine is this JVM's until it answers. */
    public enum Turn {
        YOURS
    }

    /** A fork, and JMH's own account of it in JSON. */
    public record Result(Fork fork, String jmhJson) implements Serializable {}

    @Override
    public void run(ChildMain parent) throws InterruptedException {
        Trial trial = job.trial();
        SteadyLoad load = new SteadyLoad(trial);
        SlicePlan plan = SlicePlan.of(trial.window(), trial.size(), load.warmUp(warmupMillis), measureMillis);
        SliceTurns turns = new SliceTurns(parent, load, plan);
        RunResult result = runJmh(turns, plan);
        parent.send(0);
        parent.receive(Turn.class);

        Map<Metric, Double> figures = new EnumMap<>(turns.figures());
        figures.put(Metric.NS_PER_OP, result.getPrimaryResult().getScore());
        if (withPauses) {
            figures.putAll(PauseMeter.measure(load, plan.rewarm(), trial.window()));
        }
        List<Double> slices = result.getAggregatedResult().getIterationResults().stream()
                .map(slice -> new BigDecimal(slice.getPrimaryResult().getScore(), new MathContext(4)).doubleValue())
                .toList();
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(json, true, UTF_8))
                .writeOut(List.of(result));
        parent.send(new Result(new Fork(figures, slices), json.toString(UTF_8)));
    }

    private static RunResult runJmh(SliceTurns turns, SlicePlan plan) {
        SliceBenchmark.current = turns;
        Options options = new OptionsBuilder()
                .include(Pattern.quote(SliceBenchmark.class.getName()))
                .forks(0)
                .warmupIterations(0)
                .measurementIterations(plan.count())
                .operationsPerInvocation(plan.operations())
                // The parent keeps the time limit, and a wait for a turn must not count towards it.
                .timeout(TimeValue.days(1))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        try {
            return new Runner(options).runSingle();
        } catch (RunnerException problem) {
            // JMH keeps what the benchmark threw among the suppressed exceptions of the cause.
            Throwable thrown = Stream.ofNullable(problem.getCause())
                    .flatMap(cause -> Stream.of(cause.getSuppressed()))
                    .findFirst()
                    .orElse(problem);
            throw thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
        }
    }
}
