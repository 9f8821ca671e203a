package dev.timerlab.bench.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.virtual.Replay;
import dev.timerlab.bench.harness.virtual.ReplayCounts;
import dev.timerlab.bench.trace.TraceFormats;
import java.io.PrintWriter;
import java.util.Iterator;
import java.util.concurrent.Callable;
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
            defaultValue = "radix-wheel",
            description = "The queue to play it through; ${DEFAULT-VALUE} by default.")
    private String queue;

    @Option(names = "--json", description = "Prints the counts as one JSON object.")
    private boolean json;

    @Override
    public Integer call() throws JsonProcessingException {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        SubjectKind kind = Subjects.named(queue);
        ReplayCounts counts = input.read(err, rows -> Replay.run(rows, kind));
        if (json) {
            out.println(new ObjectMapper().writeValueAsString(counts));
        } else {
            counts.lines().forEach(out::println);
        }
        return ExitCode.OK;
    }
}
