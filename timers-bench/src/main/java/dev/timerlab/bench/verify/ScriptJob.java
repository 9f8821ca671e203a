package dev.timerlab.bench.verify;

import dev.timerlab.TimerQueue;
import dev.timerlab.bench.harness.ChildJob;
import dev.timerlab.bench.harness.ChildMain;
import dev.timerlab.bench.harness.subject.LibraryQueue;
import dev.timerlab.bench.harness.subject.Plugin;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The work of the JVM in which the queue runs. It first sends {@link #READY}, and then answers each {@link RunScript}
 * with a {@link ScriptResult}.
 *
 * @param jar null for a built-in queue
 */
record ScriptJob(String queue, @Nullable String jar) implements ChildJob {
    static final String READY = "ready";

    record RunScript(Script script, boolean shortTimeout) implements Serializable {}

    @Override
    public void run(ChildMain parent) throws InterruptedException {
        Plugin plugin = jar == null ? null : Plugin.open(Path.of(jar));
        Supplier<TimerQueue<Object>> factory = () -> plugin == null
                ? LibraryQueue.named(queue).create()
                : plugin.queue(queue).createQueue();
        FailureDescriber describer = new FailureDescriber(plugin, queue);
        HangDetector hangs = new HangDetector(failure -> parent.send(ScriptResult.failed(failure)));
        tolerateFailuresOfOtherThreads();
        parent.send(READY);
        while (true) {
            RunScript request = parent.receive(RunScript.class);
            List<Step> steps = request.script().steps();
            ScriptPosition position = new ScriptPosition();
            hangs.begin(position, request.shortTimeout());
            long start = hangs.spent();
            ScriptResult result = play(steps, factory, position, describer);
            hangs.finish();
            // If the queue interrupted this thread, that must not end the wait for the next script.
            Thread.interrupted();
            parent.send(result.withNanos(hangs.spent() - start));
        }
    }

    private static ScriptResult play(
            List<Step> steps,
            Supplier<TimerQueue<Object>> factory,
            ScriptPosition position,
            FailureDescriber describer) {
        try {
            return new ScriptPlayer(factory, position).play(steps, describer);
        } catch (OutOfMemoryError full) {
            describer.releaseReserve();
            return ScriptResult.failed(describer.of(full, position.location()));
        } catch (Throwable thrown) {
            return ScriptResult.failed(describer.ofCreation(thrown));
        }
    }

    /**
     * A queue is judged by its answers, so the JVM goes on if a thread that the queue started dies. A full heap is the
     * exception, because it may have killed the thread that reads the parent's requests.
     */
    private static void tolerateFailuresOfOtherThreads() {
        Thread.currentThread()
                .setUncaughtExceptionHandler(
                        (thread, thrown) -> Runtime.getRuntime().halt(1));
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            if (thrown instanceof OutOfMemoryError) {
                Runtime.getRuntime().halt(1);
            }
        });
    }
}
