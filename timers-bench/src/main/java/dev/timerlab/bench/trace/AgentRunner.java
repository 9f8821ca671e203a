package dev.timerlab.bench.trace;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs the recording agent, which this tool's jar carries, in a new JVM or a running one. */
public final class AgentRunner {
    private static final String AGENT = "timerlab-agent.jar";
    private static final String SUMMARY = "services.txt";
    private static final String PROBLEM = "timerlab.agent.problem";
    private static final int OLDEST_JDK = 17;
    private static final Pattern VERSION = Pattern.compile("java\\.specification\\.version = (\\d+(?:\\.\\d+)?)");

    /** How long an attached agent may take beyond its duration, to take its hooks out and finish the files. */
    private static final Duration GRACE = Duration.ofSeconds(60);

    private final Path out;
    private final @Nullable Duration duration;

    /** Makes the folder, and refuses one that holds a recording. With no duration, it records until the program ends. */
    public AgentRunner(Path out, @Nullable Duration duration) {
        this.out = out.toAbsolutePath();
        this.duration = duration;
        if (Files.exists(out.resolve(SUMMARY))) {
            throw new BadInputException(out + " holds a recording already; choose another folder for --out");
        }
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(out), ".timerlab-", ".tmp"));
        } catch (IOException e) {
            throw WholeFiles.cannotWrite(out, e);
        }
    }

    /** Runs a {@code java} command on this process's standard streams, and returns its exit status. */
    public int launch(List<String> command) throws IOException, InterruptedException {
        requireJdk(versionOf(command.get(0)), command.get(0));
        List<String> withAgent = new ArrayList<>(command);
        withAgent.add(1, "-javaagent:" + unpackAgent() + "=" + options());
        Process program = new ProcessBuilder(withAgent).inheritIO().start();
        // If this tool is told to end, so is the program, and its agent completes the files.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            program.destroy();
            program.onExit().join();
        }));
        return program.waitFor();
    }

    /** Records a running JVM for the duration, and returns the agent's summary. */
    public String attach(long pid) throws IOException, InterruptedException {
        ProcessHandle process =
                ProcessHandle.of(pid).orElseThrow(() -> new BadInputException("there is no process " + pid));
        if (!isJvm(pid)) {
            throw new BadInputException("process " + pid + " is not a JVM, or it belongs to another user");
        }
        loadAgent(pid);
        long end =
                System.nanoTime() + Objects.requireNonNull(duration).plus(GRACE).toNanos();
        Path summary = out.resolve(SUMMARY);
        while (!isWritten(summary) && process.isAlive() && System.nanoTime() - end < 0) {
            Thread.sleep(50);
        }
        if (!isWritten(summary)) {
            throw new BadInputException("process " + pid + " ended or stalled before the recording was complete; the"
                    + " traces in " + out + " read as cut off");
        }
        return WholeFiles.read(summary);
    }

    /**
     * Attaching sends a signal that would end any other kind of process. The JDK's list of JVMs can be stale, so it is
     * used only where the system does not show a process's libraries.
     */
    private static boolean isJvm(long pid) throws IOException {
        Path libraries = Path.of("/proc", Long.toString(pid), "maps");
        return Files.exists(libraries)
                ? Files.readString(libraries, StandardCharsets.ISO_8859_1).contains("/libjvm.so")
                : VirtualMachine.list().stream().anyMatch(jvm -> jvm.id().equals(Long.toString(pid)));
    }

    private void loadAgent(long pid) throws IOException {
        try {
            VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
            try {
                requireJdk(jvm.getSystemProperties().getProperty("java.specification.version"), "process " + pid);
                jvm.loadAgent(unpackAgent().toString(), options());
                String problem = jvm.getSystemProperties().getProperty(PROBLEM, "");
                if (!problem.isEmpty()) {
                    throw new BadInputException("process " + pid + " cannot be recorded: " + problem);
                }
            } finally {
                jvm.detach();
            }
        } catch (AttachNotSupportedException | AgentLoadException | AgentInitializationException refused) {
            throw new BadInputException("process " + pid + " refused the agent: " + refused.getMessage());
        }
    }

    private String options() {
        return "out=" + out + (duration == null ? "" : ",duration=" + duration.toMillis() + "ms");
    }

    private static boolean isWritten(Path file) throws IOException {
        return Files.exists(file) && Files.size(file) > 0;
    }

    private static String versionOf(String java) {
        try {
            Process probe = new ProcessBuilder(java, "-XshowSettings:properties", "-version")
                    .redirectErrorStream(true)
                    .start();
            probe.getOutputStream().close();
            Matcher version =
                    VERSION.matcher(new String(probe.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
            if (!version.find()) {
                throw new BadInputException(java + " did not start a JVM");
            }
            return version.group(1);
        } catch (IOException e) {
            throw new BadInputException("cannot run " + java + ": " + WholeFiles.reason(e));
        }
    }

    private static void requireJdk(String version, String whose) {
        if (Double.parseDouble(version) < OLDEST_JDK) {
            throw new BadInputException(
                    whose + " is JDK " + version + ", and the agent needs JDK " + OLDEST_JDK + " or later");
        }
    }

    private static Path unpackAgent() throws IOException {
        Path jar = Files.createTempFile("timerlab-agent-", ".jar");
        jar.toFile().deleteOnExit();
        try (InputStream agent = AgentRunner.class.getResourceAsStream("/" + AGENT)) {
            Files.copy(Objects.requireNonNull(agent, AGENT), jar, StandardCopyOption.REPLACE_EXISTING);
        }
        return jar;
    }
}
