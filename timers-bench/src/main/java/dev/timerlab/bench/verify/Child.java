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
final class Child {
    private final ObjectOutputStream out;
    private final Supplier<TimerQueue<Object>> factory;
    private final Blame blame;

    private Child(String[] args) throws IOException {
        String queue = args[0];
        Plugin plugin = args.length > 1 ? Plugin.open(Path.of(args[1])) : null;
        factory = () -> plugin == null ? TimerQueues.create(queue) : plugin.create(queue);
        blame = new Blame(plugin, queue);
        out = new ObjectOutputStream(new BufferedOutputStream(System.out));
        out.flush();
    }

    /** The arguments are the queue and, unless it is built in, its jar. */
    public static void main(String[] args) {
        try {
            new Child(args).serve(new ObjectInputStream(System.in));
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
        Watch watch = new Watch(failure -> answer(Outcome.failed(failure)));
        while (true) {
            List<Step> steps = ((Script) in.readObject()).steps();
            Cursor cursor = new Cursor();
            watch.follow(cursor, in.readBoolean());
            long start = watch.spent();
            Outcome outcome = play(steps, cursor);
            watch.rest();
            answer(outcome.taking(watch.spent() - start));
        }
    }

    private Outcome play(List<Step> steps, Cursor cursor) {
        try {
            return new Player(factory, cursor).play(steps, blame);
        } catch (OutOfMemoryError full) {
            blame.makeRoom();
            return Outcome.failed(blame.of(full, cursor.place()));
        } catch (Throwable thrown) {
            return Outcome.failed(blame.ofCreation(thrown));
        }
    }

    private synchronized void answer(Outcome outcome) {
        try {
            out.writeObject(outcome);
            out.reset();
            out.flush();
        } catch (IOException parentGone) {
            Runtime.getRuntime().halt(0);
        }
    }
}
