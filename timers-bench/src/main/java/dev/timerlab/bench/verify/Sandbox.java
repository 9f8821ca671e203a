package dev.timerlab.bench.verify;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.verify.Failure.Place;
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

/** Plays scripts in a {@link Child} JVM, and starts another when a queue has spoilt it. */
final class Sandbox implements Arena, AutoCloseable {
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

    private final Candidate candidate;
    private @Nullable Link link;

    Sandbox(Candidate candidate) {
        this.candidate = candidate;
    }

    @Override
    public Outcome play(Script script, boolean hasty) {
        if (link == null) {
            link = start();
        }
        Outcome outcome = ask(link, script, hasty);
        Failure failure = outcome.failure();
        if (failure != null && failure.rule() == Rule.UNLINKED) {
            throw new BadInputException(failure.message());
        }
        if (failure != null && failure.rule().isFatal()) {
            close();
        }
        return outcome;
    }

    @Override
    public void renew() {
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

    private static Outcome ask(Link link, Script script, boolean hasty) {
        CompletableFuture<Boolean> silent = new CompletableFuture<>();
        var unused = silent.completeOnTimeout(true, SILENCE_SECONDS, TimeUnit.SECONDS)
                .thenApply(timedOut -> timedOut && link.process.toHandle().destroyForcibly());
        try {
            link.out.writeObject(script);
            link.out.writeBoolean(hasty);
            link.out.flush();
            link.out.reset();
            return (Outcome) link.in.readObject();
        } catch (IOException | ClassNotFoundException gone) {
            return Outcome.failed(
                    silent.getNow(false)
                            ? new Failure(Rule.HANGS, "its JVM stopped answering", "", Place.NOWHERE)
                            : new Failure(Rule.EXITS, "its JVM halted or crashed", "", Place.NOWHERE));
        } finally {
            silent.complete(false);
        }
    }

    private Link start() {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(FLAGS);
        command.addAll(List.of("-cp", ChildJvm.classPath(Child.class), Child.class.getName(), candidate.name()));
        if (candidate.jar() != null) {
            command.add(candidate.jar().toString());
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(Redirect.DISCARD);
        // These could name a second collector, and then no JVM starts.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        try {
            Process process = builder.start();
            ObjectOutputStream out = new ObjectOutputStream(process.getOutputStream());
            return new Link(process, out, new ObjectInputStream(process.getInputStream()));
        } catch (IOException problem) {
            throw new UncheckedIOException("cannot start a JVM for " + candidate.name(), problem);
        }
    }
}
