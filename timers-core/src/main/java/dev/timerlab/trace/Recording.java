package dev.timerlab.trace;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The writer's thread, from the header to the last row, and the ways in which it ends. */
final class Recording {
    private static final long FLUSH_MILLIS = 200;
    private static final long CLOSE_MILLIS = 10_000;
    private static final String FELL_BEHIND = "stopped early because the writer fell too far behind the program";
    private static final String FULL = "stopped early at its size limit";

    private final String name;
    private final Events events;
    private final AtomicReference<@Nullable String> problem = new AtomicReference<>();
    private final Thread atExit = new Thread(this::close, "timerlab-recorder-exit");

    private volatile @Nullable Thread writer;
    private volatile @Nullable TaskTimers tasks;

    Recording(String name, Events events) {
        this.name = name;
        this.events = events;
    }

    /** Writes the header at once, which marks the file as taken. */
    void start(OutputStream bytes, long maxBytes) throws IOException {
        TraceFile file = new TraceFile(bytes, maxBytes);
        Thread thread = new Thread(null, () -> run(file), "timerlab-recorder", 0, false);
        thread.setDaemon(true);
        writer = thread;
        unlessExiting(() -> Runtime.getRuntime().addShutdownHook(atExit));
        thread.start();
    }

    Events events() {
        return events;
    }

    void follow(TaskTimers timers) {
        tasks = timers;
    }

    Optional<String> problem() {
        return Optional.ofNullable(problem.get());
    }

    void fail(Throwable cause) {
        events.discard();
        report("stopped early on an error: " + cause);
    }

    void close() {
        endEvents();
        Thread thread = writer;
        boolean interrupted = Thread.interrupted();
        try {
            if (thread != null) {
                thread.join(CLOSE_MILLIS);
                if (thread.isAlive()) {
                    report("was still being written when close() gave up waiting");
                }
            }
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void endEvents() {
        TaskTimers timers = tasks;
        if (timers != null && events.isOpen()) {
            timers.sweep();
        }
        events.close();
    }

    private void run(TraceFile file) {
        try (file) {
            try {
                write(file);
            } catch (TraceFile.Full full) {
                events.discard();
                report(FULL);
            }
            file.end(problem.get());
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            fail(e);
        } finally {
            unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(atExit));
        }
    }

    private void write(TraceFile file) throws IOException {
        Ledger ledger = new Ledger(file);
        while (events.isOpen()) {
            events.drain(ledger);
            ledger.catchUp();
            file.flush();
            pause();
        }
        if (events.overflowed()) {
            report(FELL_BEHIND);
        }
        events.drain(ledger);
        ledger.finish();
    }

    private void pause() {
        try {
            events.await(FLUSH_MILLIS);
        } catch (InterruptedException e) {
            report("stopped early because its thread was interrupted");
            events.close();
        }
        TaskTimers timers = tasks;
        if (timers != null && timers.areOver()) {
            endEvents();
        }
    }

    private void report(String cause) {
        if (problem.compareAndSet(null, "the recording " + cause)) {
            System.getLogger(Recording.class.getPackageName())
                    .log(System.Logger.Level.WARNING, name + ": " + problem.get());
        }
    }

    private static void unlessExiting(Runnable changeOfHooks) {
        try {
            changeOfHooks.run();
        } catch (IllegalStateException exiting) {
            // The hooks are running already, and can no longer change.
        }
    }
}
