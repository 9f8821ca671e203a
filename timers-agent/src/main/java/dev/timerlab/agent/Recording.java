package dev.timerlab.agent;

import dev.timerlab.trace.TraceRecorder;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One recording, from installing the hooks to the summary. It has one thread, however many services there are. */
final class Recording {
    /** The file that lists the services. It is written last, so the tool that attached waits for it. */
    private static final String SUMMARY = "services.txt";

    private static final String FULL = "the recording stopped early at its size limit";
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long FLUSH_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** After this many events at once, the thread looks for more without a pause. */
    private static final int BUSY_EVENTS = 4096;

    /** How long a program that is exiting waits for the files, should the disk stall. */
    private static final long EXIT_MILLIS = 30_000;

    private final Options options;
    private final boolean attached;
    private final EventQueue events = new EventQueue();
    private final Tracker tracker;
    private final Installer installer;
    private final Thread writer = new Thread(null, this::run, "timerlab-agent", 0, false);
    private final Thread atExit = new Thread(null, this::awaitFiles, "timerlab-agent-exit", 0, false);

    private volatile boolean exiting;
    private @Nullable String problem;

    private Recording(Options options, Instrumentation instrumentation, boolean attached) {
        this.options = options;
        this.attached = attached;
        tracker = new Tracker(options.out());
        installer = new Installer(instrumentation);
    }

    static void start(Options options, Instrumentation instrumentation, boolean attached) {
        if (Bridge.current != Bridge.IDLE) {
            throw new IllegalArgumentException("this JVM is being recorded already");
        }
        Recording recording = new Recording(options, instrumentation, attached);
        // An event of an unknown timer loads the classes that hooks use, so that no hook has to.
        recording.events.cancelled(recording);
        recording.writer.setDaemon(true);
        Runtime.getRuntime().addShutdownHook(recording.atExit);
        recording.installer.install();
        recording.writer.start();
        Bridge.current = recording.events;
    }

    private void run() {
        try {
            record();
        } catch (IOException | RuntimeException | Error failure) {
            fail(failure);
        }
        Bridge.current = Bridge.IDLE;
        for (Service service : tracker.services()) {
            try {
                service.close(problem);
            } catch (IOException | RuntimeException failure) {
                fail(failure);
            }
        }
        if (!exiting) {
            installer.remove();
        }
        summarize();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException alreadyExiting) {
            // The hook is running, and ends with this thread.
        }
    }

    private void record() throws IOException {
        long start = System.nanoTime();
        long flushed = start;
        for (long now = start; goesOn(now - start); now = System.nanoTime()) {
            if (drain() < BUSY_EVENTS) {
                Thread.interrupted();
                LockSupport.parkNanos(PAUSE_NANOS);
            }
            if (now - flushed >= FLUSH_NANOS) {
                flushed = now;
                flush();
            }
        }
        Bridge.current = Bridge.IDLE;
        drain();
        tracker.sweep(events::ended);
        drain();
    }

    private boolean goesOn(long elapsedNanos) {
        problem = problem == null ? events.problem() : problem;
        return problem == null && !exiting && TimeUnit.NANOSECONDS.toMillis(elapsedNanos) < options.millis();
    }

    private int drain() throws IOException {
        int count = 0;
        for (Event event = events.takeAll(), next; event != null; event = next, count++) {
            next = event.next;
            // An event that has grown old must not keep the younger ones alive.
            event.next = null;
            tracker.apply(event);
        }
        return count;
    }

    private void flush() throws IOException {
        tracker.sweep(events::ended);
        long bytes = 0;
        for (Service service : tracker.services()) {
            bytes += service.flush();
        }
        if (bytes >= TraceRecorder.DEFAULT_MAX_BYTES) {
            problem = FULL;
        }
    }

    private void fail(Throwable failure) {
        if (problem == null) {
            problem = "the recording stopped early on an error: "
                    + failure.toString().replaceAll("[^ -~]|[,\"]", " ");
        }
    }

    private void awaitFiles() {
        exiting = true;
        try {
            writer.join(EXIT_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void summarize() {
        Summary summary =
                new Summary(tracker.services().stream().map(Service::counts).toList(), remarks());
        Path file = options.out().resolve(SUMMARY);
        String text = "timerlab: recorded in " + options.out() + "\n" + summary.brief(file);
        try {
            Files.writeString(file, summary.whole(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            text += "Cannot write " + file + ".\n";
        }
        if (!attached) {
            // The program may have replaced System.err with a logger that has shut down.
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, Charset.defaultCharset()).print(text);
        }
    }

    private List<String> remarks() {
        List<String> remarks = new ArrayList<>(installer.failures());
        remarks.addAll(Fields.failures());
        if (problem != null) {
            remarks.add("Warning: " + problem + ".");
        }
        if (tracker.hadTooManyServices()) {
            remarks.add("Only the first " + Tracker.MOST_SERVICES + " services were recorded.");
        }
        if (attached) {
            remarks.add("The agent attached late, so it could not see the timers that were already pending, or their"
                    + " cancels and firings.\nA periodic task is recorded from the end of its next run.");
        }
        return remarks;
    }
}
