package dev.timerlab.bench.verify;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.verify.Failure.Location;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Plays scripts in a {@link ScriptJob} JVM, and starts another when a queue has spoilt it. */
final class ChildScriptRunner implements ScriptRunner, AutoCloseable {
    static final int HEAP_MB = 512;

    /** For a child that its own watch cannot end. */
    private static final int SILENCE_SECONDS = 120;

    private static final List<String> FLAGS = List.of(
            "-Xmx" + HEAP_MB + "m",
            // A collection is complete and leaves no dead wood, so the heap can be weighed.
            "-XX:+UseSerialGC",
            "-XX:MarkSweepAlwaysCompactCount=1",
            // The first compiler is quick to start, and leaves a safepoint in every loop.
            "-XX:TieredStopAtLevel=1",
            // Standard output carries the answers, and a crash leaves no file.
            "-Xlog:disable",
            "-XX:+DisplayVMOutputToStderr",
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:-UsePerfData");

    private record Link(Process process, ObjectOutputStream out, ObjectInputStream in) {}

    private final VerifyTarget target;
    private @Nullable Link link;

    ChildScriptRunner(VerifyTarget target) {
        this.target = target;
    }

    @Override
    public ScriptResult play(Script script, boolean shortTimeout) {
        if (link == null) {
            link = start();
        }
        ScriptResult result = ask(link, script, shortTimeout);
        Failure failure = result.failure();
        if (failure != null && failure.kind() == FailureKind.UNLINKED) {
            throw new BadInputException(failure.message());
        }
        if (failure != null && failure.kind().isFatal()) {
            close();
        }
        return result;
    }

    @Override
    public void restart() {
        close();
    }

    /** Ends the child; the next script gets a new one. */
    @Override
    public void close() {
        if (link != null) {
            link.process.destroyForcibly().onExit().join();
            link = null;
        }
    }

    private static ScriptResult ask(Link link, Script script, boolean shortTimeout) {
        CompletableFuture<Boolean> silent = new CompletableFuture<>();
        var unused = silent.completeOnTimeout(true, SILENCE_SECONDS, TimeUnit.SECONDS)
                .thenApply(timedOut -> timedOut && link.process.toHandle().destroyForcibly());
        try {
            link.out.writeObject(script);
            link.out.writeBoolean(shortTimeout);
            link.out.flush();
            link.out.reset();
            return (ScriptResult) link.in.readObject();
        } catch (IOException | ClassNotFoundException gone) {
            return ScriptResult.failed(
                    silent.getNow(false)
                            ? new Failure(FailureKind.HANGS, "its JVM stopped answering", "", Location.NOWHERE)
                            : new Failure(FailureKind.EXITS, "its JVM halted or crashed", "", Location.NOWHERE));
        } finally {
            silent.complete(false);
        }
    }

    private Link start() {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(FLAGS);
        command.addAll(List.of("-cp", ChildJvm.classPath(ScriptJob.class), ScriptJob.class.getName(), target.name()));
        if (target.jar() != null) {
            command.add(target.jar().toString());
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(Redirect.DISCARD);
        // These could name a second collector, and then no JVM starts.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        try {
            Process process = builder.start();
            ObjectOutputStream out = new ObjectOutputStream(process.getOutputStream());
            return new Link(process, out, new ObjectInputStream(process.getInputStream()));
        } catch (IOException problem) {
            throw new UncheckedIOException("cannot start a JVM for " + target.name(), problem);
        }
    }
}
