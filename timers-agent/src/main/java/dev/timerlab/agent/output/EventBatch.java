package dev.timerlab.agent.output;

import dev.timerlab.internal.recording.Event;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Sorts events by their traces, so that each file is opened once for many rows however the services take turns. */
final class EventBatch {
    static final int NONE = -1;

    private final Event[] events;
    private final long[] times;
    private final long[] timers;
    private final long[] values;
    private final int[] tasks;

    /** The next event of the same trace. */
    private final int[] next;

    private final Deque<ServiceTrace> traces = new ArrayDeque<>();

    private int size;

    EventBatch(int capacity) {
        events = new Event[capacity];
        times = new long[capacity];
        timers = new long[capacity];
        values = new long[capacity];
        tasks = new int[capacity];
        next = new int[capacity];
    }

    void add(ServiceTrace trace, Event event, long time, long timer, long value, int task) throws IOException {
        if (size == events.length) {
            write();
        }
        if (trace.first == NONE) {
            traces.add(trace);
            trace.first = size;
        } else {
            next[trace.last] = size;
        }
        trace.last = size;
        events[size] = event;
        times[size] = time;
        timers[size] = timer;
        values[size] = value;
        tasks[size] = task;
        next[size++] = NONE;
    }

    /** Writes the events. After a failure, it can be called again for the traces that it had not reached. */
    void write() throws IOException {
        for (ServiceTrace trace; (trace = traces.poll()) != null; ) {
            write(trace);
        }
        size = 0;
    }

    private void write(ServiceTrace trace) throws IOException {
        int first = trace.first;
        trace.first = NONE;
        trace.append(times[first], () -> {
            for (int i = first; i != NONE; i = next[i]) {
                trace.row(events[i], times[i], timers[i], values[i], tasks[i]);
            }
        });
    }
}
