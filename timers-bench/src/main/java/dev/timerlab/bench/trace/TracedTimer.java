package dev.timerlab.bench.trace;

import org.jspecify.annotations.Nullable;

/** A timer of a trace with one deadline. Moving it makes another, and so does each run of a periodic task. */
public final class TracedTimer extends TracePlayer.Timer {
    final String name;

    private final long serial;
    private final @Nullable String task;
    private final long firstSetAt;
    private final long setAt;
    private final long deadline;
    private final boolean seenSet;

    /** The name of the wrapper that an executor queued in its place. */
    @Nullable
    String wrapper;

    /** The event that ends it, once that has been read. */
    @Nullable
    TimerEvent ending;

    /** Whether a later row may still replace that ending. */
    boolean inDoubt;

    /** Its id in the queue of {@link PunctualRows}. */
    long replayId;

    /** Whether {@link PunctualRows} has put off its deadline. */
    boolean postponed;

    private TracedTimer(
            String name,
            long serial,
            @Nullable String task,
            long firstSetAt,
            long setAt,
            long deadline,
            boolean seenSet) {
        this.name = name;
        this.serial = serial;
        this.task = task;
        this.firstSetAt = firstSetAt;
        this.setAt = setAt;
        this.deadline = deadline;
        this.seenSet = seenSet;
    }

    static TracedTimer set(String name, long serial, @Nullable String task, long time, long deadline) {
        return new TracedTimer(name, serial, task, time, time, deadline, true);
    }

    /** A timer that fires although the trace does not show it being set, as when the agent attached later. */
    static TracedTimer unseen(String name, long serial, long time) {
        return new TracedTimer(name, serial, null, time, time, time, false);
    }

    TracedTimer moved(String newName, long time, long newDeadline) {
        return new TracedTimer(newName, serial, task, firstSetAt, time, newDeadline, true);
    }

    /** A number that no other timer of the trace has, and that a move keeps. */
    long serial() {
        return serial;
    }

    /** The class of its task; null if the trace does not say. */
    public @Nullable String task() {
        return task;
    }

    /** When it was set, before any move. */
    public long firstSetAt() {
        return firstSetAt;
    }

    /** When it got this deadline. */
    public long setAt() {
        return setAt;
    }

    public long deadline() {
        return deadline;
    }

    /** If this is false, its times are only those of its firing. */
    public boolean wasSeenSet() {
        return seenSet;
    }
}
