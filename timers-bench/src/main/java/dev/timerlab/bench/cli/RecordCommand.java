package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.record.JvmAttacher;
import dev.timerlab.bench.record.ProgramLauncher;
import dev.timerlab.bench.record.RecordingFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code timerlab record}. */
@Command(
        name = "record",
        description = "Records the timers of a Java program, without changing its code.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RecordCommand implements Callable<Integer> {
    private static final long SHORTEST_NS = Duration.ofMillis(1).toNanos();

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            required = true,
            description = "The folder for the traces, one per timer service.")
    private Path out;

    @Option(
            names = "--duration",
            paramLabel = "SPAN",
            converter = ConvertCommand.Span.class,
            description = "Record for this long, as in 30s; the program goes on. By default, until it ends.")
    private @Nullable Long durationNs;

    @Option(names = "--pid", paramLabel = "PID", description = "Record this running JVM. It needs --duration.")
    private @Nullable Long pid;

    @Parameters(
            paramLabel = "COMMAND",
            description = "The java command or the script that starts the program, after --.")
    private List<String> command = List.of();

    @Override
    public Integer call() throws InterruptedException {
        if ((pid == null) == command.isEmpty()) {
            throw new BadInputException("give either --pid PID, or -- and the command that starts the program");
        }
        if (durationNs == null ? pid != null : durationNs < SHORTEST_NS) {
            throw new BadInputException("give a --duration of 1ms or more, such as 30s");
        }
        if (pid != null && ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
            throw new BadInputException(
                    "--pid needs the module jdk.attach, which this runtime lacks; run timerlab on a JDK");
        }
        RecordingFolder folder = RecordingFolder.create(out);
        Duration duration = durationNs == null ? null : Duration.ofNanos(durationNs);
        PrintWriter err = spec.commandLine().getErr();
        try {
            if (pid == null) {
                return new ProgramLauncher(folder, duration, err).run(command);
            }
            new JvmAttacher(pid, folder, Objects.requireNonNull(duration)).record(err);
            return ExitCode.OK;
        } catch (IOException e) {
            throw new BadInputException("cannot run the agent: " + WholeFiles.reason(e));
        }
    }
}
