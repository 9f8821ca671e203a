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

    /** Each wake-up displaces one of a busy program's threads, which costs it more than the work does. So they are rare. */
    private static final long PAUSE_MILLIS = 100;

    /** After this many events, the thread sees to its other work. */
    private static final int EVENTS_PER_TURN = 65_536;

    /** How long a program that is exiting waits for the files, should the disk stall. */
    private static final long EXIT_MILLIS = 30_000;

    private final Options options;
    private final boolean attached;
    private final Tracker tracker;
    private final Installer installer;
    private final Thread writer = new Thread(null, this::run, "timerlab-agent", 0, false);
    private final EventQueue events = new EventQueue(writer);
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
        // This comes first, since the writer makes the bridge idle again when it ends.
        Bridge.current = recording.events;
        try {
            recording.writer.start();
        } catch (OutOfMemoryError noThread) {
            Bridge.current = Bridge.IDLE;
            recording.installer.remove();
            throw noThread;
        }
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
        for (long left = options.millis(); goesOn(left); left = millisLeft(start)) {
            boolean busy = drain(EVENTS_PER_TURN);
            flush();
            if (!busy) {
                Thread.interrupted();
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Math.min(left, PAUSE_MILLIS)));
            }
        }
        Bridge.current = Bridge.IDLE;
        drain(Integer.MAX_VALUE);
        tracker.sweep(events::ended);
        drain(Integer.MAX_VALUE);
    }

    private long millisLeft(long start) {
        return options.millis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    private boolean goesOn(long millisLeft) {
        problem = problem == null ? events.problem() : problem;
        return problem == null && !exiting && millisLeft > 0;
    }

    /** Applies the waiting events, but no more than a limit, and returns whether it reached that. */
    private boolean drain(int limit) throws IOException {
        for (int count = 0; count < limit; ) {
            List<Event> batch = events.take();
            if (batch.isEmpty()) {
                return false;
            }
            tracker.apply(batch);
            count += batch.size();
        }
        return true;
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
        LockSupport.unpark(writer);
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
