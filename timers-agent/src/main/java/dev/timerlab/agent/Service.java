package dev.timerlab.agent;

import dev.timerlab.agent.service.ServiceKind;
import dev.timerlab.trace.ServiceTrace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One timer service of the program, with its trace and its counts. It ignores the number 0, and all that follows its end. */
final class Service {
    private final ServiceKind kind;
    private final String className;
    private final Path file;
    private final Map<String, Object> noted = new HashMap<>();

    /** Null once the file is complete, so that a service that has ended takes little memory. */
    private @Nullable ServiceTrace trace;

    private @Nullable String thread;
    private long scheduled;
    private long fired;
    private long cancelled;
    private long bytes;

    /** What a service did, for the summary. */
    record Counts(
            String file,
            long scheduled,
            long fired,
            long cancelled,
            @Nullable String thread,
            String className) {}

    Service(ServiceKind kind, String className, Path folder, int number) throws IOException {
        this.kind = kind;
        this.className = className;
        String simpleName = className.substring(className.lastIndexOf('.') + 1).replaceAll("\\W", "_");
        ServiceTrace started = new ServiceTrace(folder.resolve(simpleName + "-" + number + ".csv"));
        trace = started;
        file = started.file();
        note("kind", kind.name());
        note("class", className);
    }

    /** Notes the service's thread and its settings, and tells whether it has ended. */
    boolean inspect(Object service) throws IOException {
        try {
            if (thread == null) {
                noteThread(kind.thread(service).orElse(null));
            }
            for (Map.Entry<String, Object> setting : new TreeMap<>(kind.settings(service)).entrySet()) {
                note(setting.getKey(), setting.getValue());
            }
            return kind.hasEnded(service);
        } catch (RuntimeException | LinkageError inTheProgram) {
            // The service was changing, or a method of the program's subclass failed. The next sweep looks again.
            return false;
        }
    }

    /** Returns the new timer's number. */
    long schedule(long time, long deadline) throws IOException {
        if (trace == null) {
            return 0;
        }
        trace.scheduled(time, ++scheduled, deadline);
        return scheduled;
    }

    void move(long time, long timer, long deadline) throws IOException {
        if (trace != null && timer != 0) {
            trace.rescheduled(time, timer, deadline);
        }
    }

    void fire(long time, long timer, Thread firing) throws IOException {
        if (trace != null && timer != 0) {
            fired++;
            trace.fired(time, timer);
            noteThread(firing);
        }
    }

    void cancel(long time, long timer) throws IOException {
        if (trace != null && timer != 0) {
            cancelled++;
            trace.cancelled(time, timer);
        }
    }

    /** Records that the service has dropped its timers, and completes the file. */
    void end(long time) throws IOException {
        if (trace != null) {
            cancelled = scheduled - fired;
            trace.cleared(time);
            close(null);
        }
    }

    /** Completes the file, with the pending timers left pending. */
    void close(@Nullable String problem) throws IOException {
        ServiceTrace last = trace;
        trace = null;
        if (last != null) {
            last.end(problem);
            bytes = last.bytes();
        }
    }

    /** Writes the buffered rows, and returns the size of the file. */
    long flush() throws IOException {
        if (trace != null) {
            trace.flush();
            bytes = trace.bytes();
        }
        return bytes;
    }

    boolean isOpen() {
        return trace != null;
    }

    Counts counts() {
        return new Counts(String.valueOf(file.getFileName()), scheduled, fired, cancelled, thread, className);
    }

    private void noteThread(@Nullable Thread found) throws IOException {
        if (thread == null && found != null) {
            thread = found.getName();
            note("thread", thread);
        }
    }

    private void note(String name, Object value) throws IOException {
        if (trace != null && !value.equals(noted.put(name, value))) {
            trace.describe(name, value);
        }
    }
}
