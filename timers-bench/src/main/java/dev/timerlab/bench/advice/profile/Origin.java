package dev.timerlab.bench.advice.profile;

import dev.timerlab.bench.trace.TimerEvent;
import dev.timerlab.bench.trace.TimerEvent.EventType;
import dev.timerlab.bench.trace.TracedTimer;

/** What the timers of one task class did. */
public final class Origin {
    private final String name;
    private final Spans delays = new Spans();

    private long schedules;
    private long cancelled;
    private long fired;
    private long longestRun;
    private long deaths;
    private long leftPending;

    Origin(String name) {
        this.name = name;
    }

    /** The class; empty if the trace does not say. */
    public String name() {
        return name;
    }

    /** How far ahead its timers were set or moved. */
    public Spans delays() {
        return delays;
    }

    public long schedules() {
        return schedules;
    }

    /** This includes timers that their service dropped. */
    public long cancelled() {
        return cancelled;
    }

    public long fired() {
        return fired;
    }

    public long longestRun() {
        return longestRun;
    }

    /** How many periodic tasks ended by throwing. */
    public long deaths() {
        return deaths;
    }

    /** How many timers were still pending at the end, or until their service dropped them. */
    public long leftPending() {
        return leftPending;
    }

    void add(TimerEvent event, TracedTimer timer) {
        switch (event.type()) {
            case SET, MOVED -> {
                schedules += event.type() == EventType.SET ? 1 : 0;
                delays.add(Spans.between(timer.setAt(), timer.deadline()));
            }
            case CANCELLED -> cancelled++;
            case DROPPED -> {
                cancelled++;
                leftPending++;
            }
            case LEFT_PENDING -> leftPending++;
            case FIRED, STARTED -> fired++;
            case RAN, THREW -> {
                longestRun = Math.max(longestRun, event.nanos());
                deaths += event.type() == EventType.THREW ? 1 : 0;
            }
            default -> {}
        }
    }

    void addAll(Origin other) {
        delays.addAll(other.delays);
        schedules += other.schedules;
        cancelled += other.cancelled;
        fired += other.fired;
        longestRun = Math.max(longestRun, other.longestRun);
        deaths += other.deaths;
        leftPending += other.leftPending;
    }
}
