package dev.timerlab.trace;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs the thread that writes a recording, from the header to the last row, and keeps the reason if it stops early. */
final class RecordingWriter {
    private static final long FLUSH_MILLIS = 200;
    private static final long CLOSE_MILLIS = 10_000;
    private static final String FULL = "the recording stopped early at its size limit";
    private static final String FAILED = "the recording stopped early on an error";
    private static final String INTERRUPTED = "the recording stopped early because its thread was interrupted";
    private static final String UNFINISHED = "the recording was still being written when close() gave up waiting";

    private final String name;
    private final EventBuffer events;
    private final AtomicReference<@Nullable String> problem = new AtomicReference<>();
    private final Queue<Map.Entry<String, ?>> facts = new ConcurrentLinkedQueue<>();
    private final Thread atExit = new Thread(this::close, "timerlab-recorder-exit");

    private volatile @Nullable Thread writer;
    private volatile @Nullable TaskTimers tasks;

    RecordingWriter(String name, EventBuffer events) {
        this.name = name;
        this.events = events;
    }

    /** Writes the header at once, which marks the file as taken, and starts the thread. */
    void start(OutputStream bytes, long maxBytes, ThreadFactory threads) throws IOException {
        TraceFile file = new TraceFile(bytes, maxBytes);
        try {
            Thread thread = threads.newThread(() -> run(file));
            writer = thread;
            unlessExiting(() -> Runtime.getRuntime().addShutdownHook(atExit));
            thread.start();
        } catch (OutOfMemoryError cannotStart) {
            unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(atExit));
            fail(cannotStart);
            file.close();
        }
    }

    static Thread newThread(Runnable work) {
        Thread thread = new Thread(null, work, "timerlab-recorder", 0, false);
        thread.setDaemon(true);
        return thread;
    }

    EventBuffer events() {
        return events;
    }

    void follow(TaskTimers timers) {
        tasks = timers;
    }

    /** Notes a fact about the service in the file. */
    void describe(String name, Object value) {
        facts.add(Map.entry(name, value));
    }

    Optional<String> problem() {
        return Optional.ofNullable(problem.get()).or(() -> Optional.ofNullable(events.problem()));
    }

    void fail(Throwable cause) {
        events.discard();
        String reason = FAILED;
        try {
            reason = FAILED + ": " + cause;
        } finally {
            report(reason);
        }
    }

    void close() {
        endEvents();
        Thread thread = writer;
        if (thread == null) {
            return;
        }
        boolean interrupted = Thread.interrupted();
        try {
            thread.join(CLOSE_MILLIS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (thread.isAlive()) {
            report(UNFINISHED);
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
        } catch (IOException | RuntimeException | Error e) {
            fail(e);
        } finally {
            unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(atExit));
        }
    }

    private void write(TraceFile file) throws IOException {
        EventTranslator translator = new EventTranslator(file);
        while (events.isOpen()) {
            drain(translator);
            translator.catchUp();
            file.flush();
            pause();
        }
        String reason = events.problem();
        if (reason != null) {
            report(reason);
        }
        drain(translator);
        translator.finish();
    }

    private void drain(EventTranslator translator) throws IOException {
        for (Map.Entry<String, ?> fact; (fact = facts.poll()) != null; ) {
            translator.describe(fact.getKey(), fact.getValue());
        }
        events.drain(translator);
    }

    private void pause() {
        try {
            events.await(FLUSH_MILLIS);
        } catch (InterruptedException e) {
            events.stop(INTERRUPTED);
        }
        TaskTimers timers = tasks;
        if (timers != null && timers.schedulerHasTerminated()) {
            endEvents();
        }
    }

    /** Keeps and logs the first reason only. */
    private void report(String reason) {
        if (problem.compareAndSet(null, reason)) {
            System.getLogger(RecordingWriter.class.getPackageName())
                    .log(System.Logger.Level.WARNING, name + ": " + reason);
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
