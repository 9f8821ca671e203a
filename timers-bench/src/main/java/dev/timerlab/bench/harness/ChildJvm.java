package dev.timerlab.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Status;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The one way to start a JVM and get its answers: a {@link ChildJob} runs in a {@link ChildMain} on this JVM's JDK. One
 * thread at a time may use it.
 */
public final class ChildJvm implements AutoCloseable {
    /** The exit status that {@code -XX:+ExitOnOutOfMemoryError} gives. */
    private static final int OUT_OF_MEMORY_EXIT = 3;

    /** Above this, an exit status means a signal. */
    private static final int SIGNAL_EXITS = 128;

    private static final int KEPT_ERROR_BYTES = 400;

    /** They would add flags that the run does not record, or name a second collector, and then no JVM starts. */
    private static final List<String> INHERITED_FLAGS =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static final List<String> OWN_FLAGS = List.of(
            // The JVM's own messages must stay out of the answers on standard output.
            "-Xlog:disable",
            "-XX:+DisplayVMOutputToStderr",
            // A crash or a kill leaves no file behind.
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:-UsePerfData");

    private final Process process;
    private final ObjectOutputStream out;
    private final CompletableFuture<String> errors = new CompletableFuture<>();
    private @Nullable ObjectInputStream in;
    private Duration limit;
    private long spentNanos;

    /**
     * Starts a JVM and sends it its job.
     *
     * @param limit how long its answers may take in all; the time in which nobody waits for one does not count
     */
    public ChildJvm(List<String> flags, ChildJob job, Duration limit) {
        this.limit = limit;
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(OWN_FLAGS);
        command.addAll(flags);
        command.addAll(List.of("-cp", classPath(ChildMain.class), ChildMain.class.getName()));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeAll(INHERITED_FLAGS);
        try {
            process = builder.start();
            out = new ObjectOutputStream(process.getOutputStream());
        } catch (IOException problem) {
            throw new BadInputException("cannot start a JVM: " + problem.getMessage(), problem);
        }
        Thread drain = new Thread(this::keepFirstErrors, "child-errors");
        drain.setDaemon(true);
        drain.start();
        send(job);
    }

    /** Runs a job that gives a single answer. */
    public static <T> Answer<T> call(List<String> flags, ChildJob job, Duration limit, Class<T> type) {
        try (ChildJvm child = new ChildJvm(flags, job, limit)) {
            return child.receive(type);
        }
    }

    /** Where a child finds a class. A host such as a notebook's kernel loads the tool's jar outside its class path. */
    public static String classPath(Class<?> type) {
        return ClassLoader.getSystemClassLoader().equals(type.getClassLoader())
                ? System.getProperty("java.class.path")
                : codeSource(type).toString();
    }

    /** The jar or the folder that a class came from. */
    public static Path codeSource(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Starts the time limit afresh. */
    public void allow(Duration newLimit) {
        limit = newLimit;
        spentNanos = 0;
    }

    public void send(Serializable request) {
        try {
            out.writeObject(request);
            out.reset();
            out.flush();
        } catch (IOException childGone) {
            // The next call of receive finds out why.
        }
    }

    /** Waits for the next answer. If the time limit runs out first, the JVM is killed, since a busy subject heeds nothing less. */
    public <T> Answer<T> receive(Class<T> type) {
        long start = System.nanoTime();
        CompletableFuture<Boolean> late = new CompletableFuture<>();
        var unused = late.completeOnTimeout(true, limit.toNanos() - spentNanos, TimeUnit.NANOSECONDS)
                .thenApply(isLate -> isLate && process.toHandle().destroyForcibly());
        try {
            if (in == null) {
                in = new ObjectInputStream(process.getInputStream());
            }
            Object answer = in.readObject();
            return answer instanceof Answer.Ended<?> ended ? ended.recast() : new Answer.Given<>(type.cast(answer));
        } catch (IOException | ClassNotFoundException noAnswer) {
            int exit = process.onExit().join().exitValue();
            return late.getNow(false)
                    ? new Answer.Ended<>(Status.TIMEOUT, "ran past the limit of " + limit.toSeconds() + " s")
                    : ending(exit);
        } finally {
            late.complete(false);
            spentNanos += System.nanoTime() - start;
        }
    }

    /** Ends the JVM, and waits until it has gone. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    long pid() {
        return process.pid();
    }

    private <T> Answer<T> ending(int exit) {
        if (exit == OUT_OF_MEMORY_EXIT) {
            return new Answer.Ended<>(Status.OUT_OF_MEMORY, "ran out of heap");
        }
        if (exit > SIGNAL_EXITS) {
            return new Answer.Ended<>(Status.FAILED, "its JVM was ended by signal " + (exit - SIGNAL_EXITS), true);
        }
        String said = errors.completeOnTimeout("", 1, TimeUnit.SECONDS).join();
        return new Answer.Ended<>(
                Status.FAILED, "its JVM exited with status " + exit + (said.isEmpty() ? "" : ": " + said));
    }

    /** A JVM that cannot start says why on standard error. The rest is drained, or a talkative subject would block. */
    private void keepFirstErrors() {
        try (InputStream pipe = process.getErrorStream()) {
            errors.complete(
                    new String(pipe.readNBytes(KEPT_ERROR_BYTES), UTF_8).strip().replaceAll("\\s+", " "));
            pipe.transferTo(OutputStream.nullOutputStream());
        } catch (IOException closed) {
            errors.complete("");
        }
    }
}
