package dev.timerlab.trace;

import dev.timerlab.internal.recording.Event;
import dev.timerlab.internal.recording.RecordingWriter;
import dev.timerlab.internal.recording.TraceText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The one file of a {@link TraceRecorder}, as its writer's thread sees it. */
final class RecorderFile implements RecordingWriter.Destination {
    /** Enough for the longest row, and for the two rows that end the file. */
    static final int RESERVED_BYTES = 300 + RecordingWriter.LONGEST_PROBLEM;

    private final OutputStream bytes;
    private final Runnable whenEnded;
    private final TraceText text = new TraceText();

    /** These wait for the next event to give them a time. */
    private final Queue<String> notes = new ConcurrentLinkedQueue<>();

    private volatile @Nullable TaskTimers tasks;
    private long time;

    /** A write that failed may have left half a row, and then the file must read as cut off. */
    private boolean writing;

    RecorderFile(OutputStream bytes, Runnable whenEnded) {
        this.bytes = bytes;
        this.whenEnded = whenEnded;
        text.writeTo(bytes);
    }

    /** Writes the header at once, which marks the file as taken. */
    void start() throws IOException {
        text.header();
        text.flush();
    }

    void note(String note) {
        notes.add(note);
    }

    /** Has the recording end when a scheduler terminates. */
    void follow(TaskTimers timers) {
        tasks = timers;
    }

    /** Records as cancelled what the scheduler has dropped, if one is being recorded. */
    void sweep() {
        TaskTimers timers = tasks;
        if (timers != null) {
            timers.sweep();
        }
    }

    @Override
    public void accept(Event event, int service, long eventTime, long timer, long value, int task) throws IOException {
        writing = true;
        time = eventTime;
        writeNotes();
        text.event(event, time, timer, value, task);
        writing = false;
    }

    @Override
    public boolean flush() throws IOException {
        writing = true;
        text.flush();
        writing = false;
        TaskTimers timers = tasks;
        return timers == null || !timers.endIfTerminated();
    }

    @Override
    public long size() {
        return text.size();
    }

    @Override
    public void end(@Nullable String problem) throws IOException {
        try (bytes) {
            if (!writing) {
                writing = true;
                if (problem == null) {
                    writeNotes();
                } else {
                    text.note(time, problem);
                }
                text.end(time);
            }
        } finally {
            whenEnded.run();
        }
    }

    private void writeNotes() throws IOException {
        for (String note; (note = notes.poll()) != null; ) {
            text.note(time, note);
        }
    }
}
