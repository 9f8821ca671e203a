package dev.timerlab.bench.harness;

import dev.timerlab.bench.result.Status;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The child's end of a {@link ChildJvm}. Its standard input and output carry serialized objects, so whatever a subject
 * prints is sent to standard error.
 */
public final class ChildMain {
    private final ObjectOutputStream out;
    private final BlockingQueue<Object> requests = new LinkedBlockingQueue<>();

    private ChildMain(OutputStream out) throws IOException {
        this.out = new ObjectOutputStream(new BufferedOutputStream(out));
    }

    /** Runs the job that the parent sends. It halts, since a subject's threads could keep the JVM alive. */
    public static void main(String[] arguments) throws Exception {
        ChildMain parent = new ChildMain(System.out);
        InputStream in = System.in;
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> parent.end(Status.FAILED, thrown.toString()));
        Thread listener = new Thread(() -> parent.listen(in), "parent-listener");
        listener.setDaemon(true);
        listener.start();
        parent.receive(ChildJob.class).run(parent);
        Runtime.getRuntime().halt(0);
    }

    /** Waits for the parent's next message. */
    public <T> T receive(Class<T> type) throws InterruptedException {
        return type.cast(requests.take());
    }

    public synchronized void send(Serializable answer) {
        try {
            out.writeObject(answer);
            out.reset();
            out.flush();
        } catch (IOException parentGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Tells the parent why there will be no further answer, and halts. */
    public void end(Status status, String detail) {
        send(new Answer.Ended<>(status, detail));
        Runtime.getRuntime().halt(1);
    }

    /** The pipe closes however the parent dies, so no child outlives it, even one that is stuck in its subject. */
    private void listen(InputStream pipe) {
        try (ObjectInputStream in = new ObjectInputStream(pipe)) {
            while (true) {
                requests.add(in.readObject());
            }
        } catch (IOException | ClassNotFoundException parentGone) {
            Runtime.getRuntime().halt(1);
        }
    }
}
