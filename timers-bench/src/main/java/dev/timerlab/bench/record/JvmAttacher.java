package dev.timerlab.bench.record;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.WholeFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Records a running JVM. This is the only class that needs the module {@code jdk.attach}. */
public final class JvmAttacher {
    private static final String PROBLEM = "problem.txt";

    /** An attach request holds 1,024 bytes, with the workspace's paths. */
    private static final int LONGEST_OPTIONS = 700;

    /** How long the agent may take beyond its duration to finish the files. */
    private static final Duration GRACE = Duration.ofSeconds(60);

    private static final Duration COPY_INTERVAL = Duration.ofMillis(500);

    private final TargetProcess process;
    private final String name;
    private final RecordingFolder out;
    private final Duration duration;

    public JvmAttacher(long pid, RecordingFolder out, Duration duration) {
        process = new TargetProcess(pid);
        name = "process " + pid;
        this.out = out;
        this.duration = duration;
    }

    /** Records for the duration or until Ctrl-C, and prints the agent's summary. */
    public void record(PrintWriter err) throws IOException, InterruptedException {
        requireJvm();
        try (StopSignal signal = new StopSignal();
                Workspace workspace = new Workspace(process)) {
            boolean direct = process.canWriteIn(out.path())
                    && AgentJar.options(out.path(), duration, true).length() < LONGEST_OPTIONS;
            RecordingFolder written = direct ? out : workspace.traces();
            loadAgent(workspace, direct ? out.path() : workspace.tracesSeenByJvm());
            if (!written.holdsRecording()) {
                throw new BadInputException(name + " cannot be recorded: " + problem(workspace));
            }
            await(written, workspace, signal);
            if (out.summary().isEmpty()) {
                throw new BadInputException(name + " ended or stalled before the recording was complete; the traces in "
                        + out.path() + " read as cut off");
            }
            err.print(out.announce(out.summary()));
            err.flush();
        }
    }

    private void await(RecordingFolder written, Workspace workspace, StopSignal signal)
            throws IOException, InterruptedException {
        BooleanSupplier running = () -> written.summary().isEmpty() && process.isAlive();
        long start = System.nanoTime();
        Duration limit = duration.plus(GRACE);
        while (running.getAsBoolean()
                && !signal.isReceived()
                && limit.compareTo(Duration.ofNanos(System.nanoTime() - start)) > 0) {
            StopSignal.waitWhile(() -> running.getAsBoolean() && !signal.isReceived(), COPY_INTERVAL);
            workspace.copyTracesTo(out.path());
        }
        if (running.getAsBoolean()) {
            written.stop();
            StopSignal.waitWhile(running, GRACE.dividedBy(6));
        }
        // The agent deletes its marker just after it has written the summary.
        StopSignal.waitWhile(() -> written.isUnfinished() && process.isAlive(), COPY_INTERVAL);
        workspace.copyTracesTo(out.path());
    }

    /** The JDK's list of JVMs can be stale, so it is used only where the system does not show a process. */
    private void requireJvm() throws IOException, InterruptedException {
        if (!process.isAlive()) {
            throw new BadInputException("there is no " + name);
        }
        if (process.isShown()) {
            process.requireSafeToAttach();
        } else if (VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(Long.toString(process.pid())))) {
            throw new BadInputException(name + " is not a JVM, or it belongs to another user");
        }
    }

    private void loadAgent(Workspace workspace, Path folder) throws IOException {
        try {
            VirtualMachine jvm = VirtualMachine.attach(Long.toString(process.pid()));
            try {
                AgentJar.requireJdk(jvm.getSystemProperties().getProperty("java.specification.version"), name);
                jvm.loadAgent(
                        workspace.seenByJvm(AgentJar.NAME).toString(),
                        AgentJar.options(folder, duration, true) + ",report=" + workspace.seenByJvm(PROBLEM));
            } finally {
                jvm.detach();
            }
        } catch (AttachNotSupportedException | AgentLoadException | AgentInitializationException refused) {
            throw new BadInputException(
                    name + " refused the agent: " + Terminal.oneLine(String.valueOf(refused.getMessage())));
        }
    }

    private static String problem(Workspace workspace) {
        Path report = workspace.seenByTool(PROBLEM);
        return Files.isRegularFile(report, LinkOption.NOFOLLOW_LINKS)
                ? Terminal.oneLine(WholeFiles.read(report))
                : "the agent could not write any file, as under a security manager; the program's log has the reason";
    }
}
