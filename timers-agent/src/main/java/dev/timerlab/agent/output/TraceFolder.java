package dev.timerlab.agent.output;

import dev.timerlab.agent.output.RecentTimers.State;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.Service;
import dev.timerlab.agent.tracking.Services;
import dev.timerlab.agent.tracking.TaskClasses;
import dev.timerlab.internal.recording.Event;
import dev.timerlab.internal.recording.EventSink;
import dev.timerlab.internal.recording.TraceText;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts the events of all services into one trace for each. Only the writer's thread uses it. */
public final class TraceFolder implements EventSink {
    /** The most traces that one recording writes. */
    public static final int MOST_TRACES = 50_000;

    /** By the time of a second sweep, the buffer has been emptied of all that it held at the first. */
    private static final int FLUSHES_PER_SWEEP = 10;

    private final OutputFolder folder;
    private final Services services;
    private final TaskClasses tasks;
    private final Summary summary;
    private final List<String> firstNotes;
    private final TraceText text = new TraceText();
    private final EventBatch batch;
    private final RecentTimers recent;
    private final Map<Service, ServiceTrace> open = new LinkedHashMap<>();
    private final Deque<ServiceTrace> ended = new ArrayDeque<>();
    private final Set<Service> collected = new HashSet<>();

    private @Nullable ServiceTrace latest;
    private int traces;
    private long flushes;
    private boolean leftOut;

    /**
     * Starts with no trace.
     *
     * @param capacity that of the writer's buffer, to which its own memory is in proportion
     * @param firstNotes what every trace begins with
     */
    public TraceFolder(
            OutputFolder folder,
            Services services,
            TaskClasses tasks,
            Summary summary,
            int capacity,
            List<String> firstNotes) {
        this.firstNotes = firstNotes;
        this.folder = folder;
        this.services = services;
        this.tasks = tasks;
        this.summary = summary;
        batch = new EventBatch(Math.max(1, capacity / 4));
        recent = new RecentTimers(capacity);
    }

    @Override
    public void accept(Event event, int number, long time, long timer, long value, int task) throws IOException {
        int known = number < 0 ? recent.serviceOf(timer) : number;
        if (known == 0) {
            if (event != Event.FIRE) {
                addToAll(event, number, time, timer);
            }
            return;
        }
        Service service = services.numbered(known);
        ServiceTrace trace = service == null ? null : traceOf(service, event);
        if (trace != null) {
            count(trace, event, timer, value);
            batch.add(trace, event, time, timer, value, task);
        }
        if (service != null && event == Event.CLEAR && value == Reporter.FOR_GOOD) {
            close(service);
        }
    }

    /** Writes the rows so far, and completes the traces of the services that have ended. */
    public void flush(long now) throws IOException {
        if (++flushes % FLUSHES_PER_SWEEP == 0) {
            sweep(now);
        }
        batch.write();
        endAll(0, List.of());
    }

    /** Completes every trace, and gives the open ones some last notes. After a failure, it can be called again. */
    public void end(long now, List<String> notes) throws IOException {
        batch.write();
        ended.addAll(open.values());
        open.clear();
        endAll(now, notes);
    }

    /** Returns the size of all the traces. */
    public long size() {
        return text.size();
    }

    /** Tells whether there was no room for a service that had a timer. */
    public boolean hasLeftOut() {
        return leftOut || services.hasLeftOut();
    }

    private @Nullable ServiceTrace traceOf(Service service, Event event) throws IOException {
        ServiceTrace trace = latest != null && latest.service == service ? latest : open.get(service);
        if (trace == null && event == Event.SCHEDULE) {
            if (traces == MOST_TRACES) {
                leftOut = true;
                return null;
            }
            trace = new ServiceTrace(service, ++traces, folder, text, tasks, firstNotes);
            open.put(service, trace);
        }
        latest = trace;
        return trace;
    }

    private void count(ServiceTrace trace, Event event, long timer, long value) {
        int service = trace.service.number();
        State after = trace.counts.add(event, recent.stateOf(service, timer));
        if (event == Event.WRAP) {
            recent.put(service, value, State.UNKNOWN);
        } else if (event.namesTimer()) {
            recent.put(service, timer, after);
        }
    }

    /** A reader ignores the end of a timer that it does not know, so each trace that may have the timer gets the row. */
    private void addToAll(Event event, int kind, long time, long timer) throws IOException {
        for (ServiceTrace trace : open.values()) {
            if (Reporter.anyOf(trace.service.kind()) == kind) {
                trace.counts.add(event, State.UNKNOWN);
                batch.add(trace, event, time, timer, 0, 0);
            }
        }
    }

    private void close(Service service) {
        services.close(service);
        collected.remove(service);
        ServiceTrace trace = open.remove(service);
        if (trace != null) {
            ended.add(trace);
        }
    }

    /** Ends the services that the garbage collector had taken by the last sweep. */
    private void sweep(long now) throws IOException {
        for (int slot = 0; slot < Services.SLOTS; slot++) {
            Service service = services.inSlot(slot);
            if (service != null && service.isCollected() && !collected.add(service)) {
                accept(Event.CLEAR, service.number(), now, 0, Reporter.FOR_GOOD, 0);
            }
        }
    }

    private void endAll(long now, List<String> notes) throws IOException {
        for (ServiceTrace trace; (trace = ended.peek()) != null; ended.remove()) {
            trace.end(now, notes);
            summary.add(trace.summary());
        }
    }
}
