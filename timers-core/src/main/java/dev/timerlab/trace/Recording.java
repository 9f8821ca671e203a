package dev.timerlab.trace;

import dev.timerlab.Deadlines;
import dev.timerlab.internal.recording.Event;
import dev.timerlab.internal.recording.RecordingWriter;
import dev.timerlab.internal.recording.TraceText;
import dev.timerlab.loop.Clock;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** The recording of a {@link TraceRecorder}. It gives events their times from the user's clock, which may step back. */
final class Recording {
    private static final String STEPPED_BACK = "the program's clock stepped back so later times are shifted forward";

    private final String name;
    private final RecorderFile file;
    private final RecordingWriter writer;
    private final Thread atExit = new Thread(this::close, "timerlab-recorder-exit");
    private final AtomicBoolean logged = new AtomicBoolean();

    private long lastReading = Long.MIN_VALUE;
    /** The sum of the clock's steps back. */
    private long shift;

    /** The name is for the log. */
    Recording(String name, OutputStream bytes, long maxBytes, int capacity) {
        this.name = name;
        file = new RecorderFile(bytes, this::ended);
        writer = new RecordingWriter("timerlab-recorder", capacity, maxBytes - RecorderFile.RESERVED_BYTES, file);
    }

    void start() {
        try {
            file.start();
            unlessExiting(() -> Runtime.getRuntime().addShutdownHook(atExit));
            writer.start();
        } catch (IOException | OutOfMemoryError cannotStart) {
            abandon(cannotStart);
        }
    }

    /** Gives up on a recording whose thread has not started. */
    void abandon(Throwable cause) {
        writer.fail(cause);
        try {
            file.end(writer.problem());
        } catch (IOException again) {
            // The first failure is the problem.
        }
    }

    /** Adds an event. The clock is read under the lock, so that the times of all threads come in order. */
    void add(Event event, Clock clock, long timer, long deadline) {
        if (writer.isOpen()) {
            synchronized (this) {
                put(event, clock.now(), timer, deadline);
            }
        }
    }

    /** Adds a schedule for a delay from now, and returns its deadline. */
    synchronized long addDelayed(Clock clock, long timer, long delay) {
        long now = clock.now();
        long deadline = Deadlines.after(now, Math.max(0, delay));
        put(Event.SCHEDULE, now, timer, deadline);
        return deadline;
    }

    /** Notes a fact about the service. */
    void describe(String fact, Object value) {
        file.note(TraceText.fact(fact, value));
    }

    /** Notes a warning for whoever reads the file. */
    void warn(String warning) {
        try {
            file.note(warning);
        } catch (OutOfMemoryError noRoom) {
            writer.fail(noRoom);
        }
    }

    void follow(TaskTimers timers) {
        file.follow(timers);
    }

    RecordingWriter writer() {
        return writer;
    }

    Optional<String> problem() {
        return Optional.ofNullable(writer.problem());
    }

    void close() {
        if (writer.isOpen()) {
            file.sweep();
        }
        writer.close();
        logProblem();
    }

    private void put(Event event, long reading, long timer, long deadline) {
        if (reading < lastReading) {
            if (shift == 0) {
                warn(STEPPED_BACK);
            }
            shift = Deadlines.after(shift, Saturating.distance(reading, lastReading));
        }
        lastReading = reading;
        // A replay needs room for a deadline after the last row.
        long time = Math.min(Deadlines.after(reading, shift), Long.MAX_VALUE - 1);
        writer.add(event, 0, time, timer, Deadlines.after(deadline, shift), 0);
    }

    private void ended() {
        unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(atExit));
        logProblem();
    }

    private void logProblem() {
        String problem = writer.problem();
        if (problem != null && !logged.getAndSet(true)) {
            System.getLogger(Recording.class.getPackageName()).log(System.Logger.Level.WARNING, name + ": " + problem);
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
