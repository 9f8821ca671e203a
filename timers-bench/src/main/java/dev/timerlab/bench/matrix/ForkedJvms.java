package dev.timerlab.bench.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.virtual.CheckMain;
import dev.timerlab.bench.harness.virtual.CheckResult;
import dev.timerlab.bench.harness.virtual.TimerBenchmark;
import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.verify.Finding;
import dev.timerlab.bench.verify.Verifier;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Starts a new JVM for each probe and each fork. JMH is run a fork at a time, so that the matrix can interleave them. */
final class ForkedJvms implements Jvms {
    private static final Pattern FORK_EXIT = Pattern.compile("forked VM failed with exit code (\\d+)");

    /** JOL reads the fields of records and lambdas only by magic, and needs no agent for object sizes. */
    private static final List<String> JOL_FLAGS = List.of(
            "-Djol.magicFieldOffset=true",
            "-Djol.skipHotspotSAAttach=true",
            "-Djol.skipInstallAttach=true",
            "-Djol.skipDynamicAttach=true");

    private final ObjectMapper json = new ObjectMapper();
    private final Experiment experiment;

    ForkedJvms(Experiment experiment) {
        this.experiment = experiment;
        // JMH's lock is one file for the whole machine, and a run's folder has a lock of its own.
        System.setProperty("jmh.ignoreLock", "true");
    }

    @Override
    public Finding verify(String queue) {
        return Verifier.verify(
                experiment.pluginJar(queue).orElseThrow(),
                queue,
                experiment.plan().seed());
    }

    @Override
    public Outcome<CheckResult> probe(Group group, String queue) {
        List<String> flags =
                Stream.concat(group.jvmFlags().stream(), JOL_FLAGS.stream()).toList();
        ChildJvm child = ChildJvm.run(
                flags, CheckMain.class, experiment.job(group, queue).encode());
        Optional<String> findings = child.after(CheckMain.FINDINGS);
        if (findings.isEmpty()) {
            return Outcome.ended(child.exit(), child.output(), group);
        }
        try {
            return new Outcome.Done<>(json.readValue(findings.get(), CheckResult.class));
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    @Override
    public Outcome<Fork> time(Group group, String queue) {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (PrintStream out = new PrintStream(log, true, UTF_8)) {
            RunResult result = fork(new Runner(
                    options(group, queue), OutputFormatFactory.createFormatInstance(out, VerboseMode.NORMAL)));
            log.reset();
            ResultFormatFactory.getInstance(ResultFormatType.JSON, out).writeOut(List.of(result));
            ObjectNode entry = (ObjectNode) json.readTree(log.toString(UTF_8)).get(0);
            return new Outcome.Done<>(new Fork(result.getPrimaryResult().getScore(), entry));
        } catch (RunnerException problem) {
            String output = log.toString(UTF_8).replaceAll("(?m)^#.*$", "");
            Matcher exit = FORK_EXIT.matcher(output);
            return Outcome.ended(exit.find() ? Integer.parseInt(exit.group(1)) : 1, output + problem, group);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    /** JMH gives its fork the class path in this property, and has no option for another. */
    private static synchronized RunResult fork(Runner runner) throws RunnerException {
        String own = System.getProperty(ChildJvm.CLASS_PATH, "");
        System.setProperty(ChildJvm.CLASS_PATH, ChildJvm.classPath(TimerBenchmark.class));
        try {
            return runner.runSingle();
        } finally {
            System.setProperty(ChildJvm.CLASS_PATH, own);
        }
    }

    private Options options(Group group, String queue) {
        Plan plan = experiment.plan();
        return new OptionsBuilder()
                .include(Pattern.quote(TimerBenchmark.class.getName()))
                .param("job", experiment.job(group, queue).encode())
                .jvmArgs(group.jvmFlags().toArray(String[]::new))
                .forks(1)
                .warmupIterations(1)
                .warmupTime(TimeValue.milliseconds(plan.warmupMillis()))
                .measurementIterations(1)
                .measurementTime(TimeValue.milliseconds(plan.measureMillis()))
                .operationsPerInvocation(Math.toIntExact(experiment.window(group.comparison())))
                // Synchronizing would run a further, unmeasured window at each end of an iteration.
                .syncIterations(false)
                .timeout(TimeValue.seconds(2L * group.timeLimitSeconds()))
                .shouldFailOnError(true)
                .build();
    }
}
