package dev.timerlab.agent.output;

import dev.timerlab.agent.tracking.Service;
import dev.timerlab.agent.tracking.TaskClasses;
import dev.timerlab.internal.recording.Event;
import dev.timerlab.internal.recording.TraceText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** The file of one service. It is open only while rows are added, so that traces take none of the program's descriptors. */
final class ServiceTrace {
    /** The peak of queued timers is noted again when it has grown by this factor. */
    private static final double NOTABLE_GROWTH = 1.25;

    /** Writes rows to the file. */
    @FunctionalInterface
    interface Rows {
        void write() throws IOException;
    }

    final Service service;
    final Counts counts = new Counts();

    /** Its first and last events in the {@link EventBatch}. */
    int first = EventBatch.NONE;

    int last;

    private final OutputFolder folder;
    private final TraceText text;
    private final TaskClasses tasks;
    private final List<String> firstNotes;
    private final String file;
    private final BitSet namedTasks = new BitSet();

    /** A hash of the facts as they were last noted. */
    private int notedFacts;

    private long notedQueued;
    private long time;
    private boolean started;

    /** A write that failed may have left half a row, and then the file must read as cut off. */
    private boolean damaged;

    /** A file that exists is kept, as another JVM may be recording into the same folder. */
    ServiceTrace(
            Service service,
            int number,
            OutputFolder folder,
            TraceText text,
            TaskClasses tasks,
            List<String> firstNotes)
            throws IOException {
        this.service = service;
        this.folder = folder;
        this.text = text;
        this.tasks = tasks;
        this.firstNotes = firstNotes;
        String className = service.className();
        String simpleName = className.substring(className.lastIndexOf('.') + 1).replaceAll("\\W", "_");
        String stem = simpleName.substring(0, Math.min(simpleName.length(), 100)) + "-" + number;
        String name = stem + ".csv";
        for (int copy = 2; !folder.create(name); copy++) {
            name = stem + "-" + copy + ".csv";
        }
        file = name;
    }

    /** Opens the file for some rows, after the facts that have changed. */
    void append(long firstTime, Rows rows) throws IOException {
        if (damaged) {
            return;
        }
        try (OutputStream bytes = folder.append(file)) {
            text.writeTo(bytes);
            time = Math.max(time, firstTime);
            if (!started) {
                text.header();
                note(firstNotes);
                text.flush();
                started = true;
            }
            noteFacts();
            rows.write();
            text.flush();
        } catch (IOException failure) {
            damaged = true;
            throw failure;
        }
    }

    /** A thread can be overtaken between reading the clock and adding its event, so a time may have to move up a little. */
    void row(Event event, long eventTime, long timer, long value, int task) throws IOException {
        time = Math.max(time, eventTime);
        if (task != 0 && !namedTasks.get(task)) {
            namedTasks.set(task);
            text.note(time, "task." + task + "=" + tasks.name(task));
        }
        text.event(event, time, timer, value, task);
    }

    /** Completes the file, with some last notes. */
    void end(long endTime, List<String> notes) throws IOException {
        append(endTime, () -> {
            noteQueued(1);
            note(notes);
            text.end(time);
        });
    }

    Summary.Line summary() {
        return new Summary.Line(
                file, counts.scheduled(), counts.fired(), counts.cancelled(), service.thread(), service.className());
    }

    private void note(List<String> notes) throws IOException {
        for (String note : notes) {
            text.note(time, note);
        }
    }

    private void noteFacts() throws IOException {
        Map<String, Object> facts = service.facts();
        if (facts.hashCode() != notedFacts) {
            notedFacts = facts.hashCode();
            for (Map.Entry<String, Object> fact : facts.entrySet()) {
                if (!fact.getValue().equals("")) {
                    text.note(time, TraceText.fact(fact.getKey(), fact.getValue()));
                }
            }
        }
        noteQueued(NOTABLE_GROWTH);
    }

    private void noteQueued(double growth) throws IOException {
        if ((double) service.mostQueued() > (double) notedQueued * growth) {
            notedQueued = service.mostQueued();
            text.note(time, TraceText.fact("most-queued", notedQueued));
        }
    }
}
