package dev.timerlab.bench.verify;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.result.Status;
import dev.timerlab.bench.verify.Failure.Location;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs scripts in a child JVM, and starts another after a queue has hung, filled the heap or ended the JVM. */
final class ChildScriptRunner implements ScriptRunner, AutoCloseable {
    static final int HEAP_MB = 512;

    /** How long to wait for an answer. This matters only if the child's own {@link HangDetector} cannot run. */
    private static final Duration ANSWER_LIMIT = Duration.ofMinutes(2);

    private static final List<String> FLAGS = List.of(
            "-Xmx" + HEAP_MB + "m",
            // With these two, a collection removes all garbage, so the used heap is exactly what is reachable.
            "-XX:+UseSerialGC",
            "-XX:MarkSweepAlwaysCompactCount=1",
            // The C1 compiler starts quickly, and keeps a safepoint in every loop, so a spinning queue can be stopped.
            "-XX:TieredStopAtLevel=1");

    private final VerifyTarget target;
    private @Nullable ChildJvm child;

    ChildScriptRunner(VerifyTarget target) {
        this.target = target;
    }

    @Override
    public ScriptResult play(Script script, boolean shortTimeout) {
        if (child == null) {
            child = start();
        }
        child.allow(ANSWER_LIMIT);
        child.send(new ScriptJob.RunScript(script, shortTimeout));
        ScriptResult result = resultOf(child.receive(ScriptResult.class));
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
        if (child != null) {
            child.close();
            child = null;
        }
    }

    /** Waits until the child is ready, so that a JVM that cannot start is not reported as the queue's fault. */
    private ChildJvm start() {
        ScriptJob job = new ScriptJob(target.name(), Objects.toString(target.jar(), null));
        ChildJvm started = new ChildJvm(FLAGS, job, ANSWER_LIMIT);
        if (started.receive(String.class) instanceof Answer.Ended<String> ended) {
            started.close();
            throw new BadInputException("cannot start a JVM for " + target.name() + ": " + ended.detail());
        }
        return started;
    }

    private static ScriptResult resultOf(Answer<ScriptResult> answer) {
        if (answer instanceof Answer.Given<ScriptResult> given) {
            return given.value();
        }
        return ScriptResult.failed(
                answer instanceof Answer.Ended<ScriptResult> ended && ended.status() == Status.TIMEOUT
                        ? new Failure(FailureKind.HANGS, "its JVM stopped answering", "", Location.NOWHERE)
                        : new Failure(FailureKind.EXITS, "its JVM halted or crashed", "", Location.NOWHERE));
    }
}
