package dev.timerlab.bench.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.virtual.Replay;
import dev.timerlab.bench.harness.virtual.ReplayCounts;
import dev.timerlab.bench.trace.TraceFormats;
import dev.timerlab.bench.verify.Verifier;
import dev.timerlab.bench.verify.VerifyResult;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code timerlab replay}. */
@Command(name = "replay", description = "Plays a trace through one queue in virtual time, and counts what happens.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReplayCommand implements Callable<Integer> {
    /** The formats' names, for the help text. */
    static final class FormatNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return TraceFormats.names().iterator();
        }
    }

    @Spec
    private CommandSpec spec;

    @Mixin
    private TraceInput input;

    @Option(
            names = "--queue",
            paramLabel = "NAME",
            description = "The queue to play it through. By default, the plugin's only queue, or else "
                    + Subjects.DEFAULT + ".")
    private @Nullable String queue;

    @Mixin
    private PluginOption plugin;

    @Option(names = "--json", description = "Prints the counts as one JSON object.")
    private boolean json;

    @Override
    public Integer call() throws JsonProcessingException {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Plugin jar = plugin.jar().map(Plugin::open).orElse(null);
        SubjectKind kind = Subjects.named(queue != null ? queue : jar != null ? onlyQueue(jar) : Subjects.DEFAULT, jar);
        if (jar != null && !passes(jar, kind, err)) {
            return ExitCode.SOFTWARE;
        }
        // A plugin's queue runs in this JVM, and what it prints must stay out of the counts.
        PrintStream standardOutput = System.out;
        System.setOut(System.err);
        ReplayCounts counts;
        try {
            counts = input.read(err, rows -> Replay.run(rows, kind));
        } finally {
            System.setOut(standardOutput);
        }
        if (json) {
            out.println(new ObjectMapper().writeValueAsString(counts));
        } else {
            counts.lines().forEach(out::println);
        }
        return ExitCode.OK;
    }

    private static String onlyQueue(Plugin jar) {
        List<String> queues = jar.requireQueues();
        if (queues.size() > 1) {
            throw new BadInputException(
                    jar.jar() + " has several queues; give --queue one of " + String.join(", ", queues));
        }
        return queues.get(0);
    }

    /** The counts of a queue that breaks the contract would mean nothing, so a plugin's queue is verified first. */
    private static boolean passes(Plugin jar, SubjectKind kind, PrintWriter err) {
        if (kind.info().role() != Role.PLUGIN) {
            throw new BadInputException("--queue names no queue of " + jar.jar() + "; give one of "
                    + String.join(", ", jar.requireQueues()));
        }
        err.println("Verifying " + kind.name());
        VerifyResult result = Verifier.verify(jar.jar(), kind.name(), 1);
        err.println(result.text());
        return result.passed();
    }
}
