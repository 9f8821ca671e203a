package dev.timerlab.bench.verify;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.bench.harness.subject.Plugin;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** The JVM in which the queue runs. It reads scripts from standard input and answers each on standard output. */
final class ScriptJob {
    private final ObjectOutputStream out;
    private final Supplier<TimerQueue<Object>> factory;
    private final FailureDescriber describer;

    private ScriptJob(String[] args) throws IOException {
        String queue = args[0];
        Plugin plugin = args.length > 1 ? Plugin.open(Path.of(args[1])) : null;
        factory = () -> plugin == null ? TimerQueues.create(queue) : plugin.create(queue);
        describer = new FailureDescriber(plugin, queue);
        out = new ObjectOutputStream(new BufferedOutputStream(System.out));
        out.flush();
    }

    /** The arguments are the queue and, unless it is built in, its jar. */
    public static void main(String[] args) {
        try {
            new ScriptJob(args).serve(new ObjectInputStream(System.in));
        } catch (IOException | ClassNotFoundException parentGone) {
            // Nobody is left to tell.
        } finally {
            Runtime.getRuntime().halt(0); // The queue may have started threads.
        }
    }

    private void serve(ObjectInputStream in) throws IOException, ClassNotFoundException {
        // The two streams are the parent's, whatever the queue prints or reads.
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setIn(InputStream.nullInputStream());
        HangDetector hangs = new HangDetector(failure -> answer(ScriptResult.failed(failure)));
        while (true) {
            List<Step> steps = ((Script) in.readObject()).steps();
            ScriptPosition position = new ScriptPosition();
            hangs.begin(position, in.readBoolean());
            long start = hangs.spent();
            ScriptResult result = play(steps, position);
            hangs.finish();
            answer(result.withNanos(hangs.spent() - start));
        }
    }

    private ScriptResult play(List<Step> steps, ScriptPosition position) {
        try {
            return new ScriptPlayer(factory, position).play(steps, describer);
        } catch (OutOfMemoryError full) {
            describer.releaseReserve();
            return ScriptResult.failed(describer.of(full, position.location()));
        } catch (Throwable thrown) {
            return ScriptResult.failed(describer.ofCreation(thrown));
        }
    }

    private synchronized void answer(ScriptResult result) {
        try {
            out.writeObject(result);
            out.reset();
            out.flush();
        } catch (IOException parentGone) {
            Runtime.getRuntime().halt(0);
        }
    }
}
