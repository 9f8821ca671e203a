package dev.timerlab.bench.advice.profile;

import dev.timerlab.bench.trace.Rows;
import dev.timerlab.bench.trace.TimerEvent;
import dev.timerlab.bench.trace.TimerEvent.EventType;
import dev.timerlab.bench.trace.TimerEvents;
import dev.timerlab.bench.trace.TracedTimer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.function.Consumer;

/** What the timers of a service did, or those of several services together. */
public final class Activity {
    private final Map<String, Origin> origins = new HashMap<>();
    private final Spans lifetimes = new Spans();
    private final Timeline live = new Timeline();
    private final Lateness lateness = new Lateness();
    private final CpuEstimate cpu = new CpuEstimate();

    private boolean trueTimes;
    private boolean wrapped;
    private long start = Long.MAX_VALUE;
    private long lastSet = Long.MIN_VALUE;
    private long end = Long.MIN_VALUE;
    private long peakLive;
    private long cancelledButHeld;

    /**
     * Reads a trace to its end.
     *
     * @param alsoTo is given each event too
     */
    public static Activity of(Rows trace, TimerEvents events, Consumer<TimerEvent> alsoTo) {
        Activity activity = new Activity();
        activity.trueTimes = events.hasTrueFirings();
        CancelledPile pile = new CancelledPile();
        RecordedService service = null;
        long pending = 0;
        for (TimerEvent event; (event = events.next()) != null; ) {
            // A recording notes its service before its first timer.
            service = service == null && event.timer() != null ? RecordedService.of(trace.notes()) : service;
            if (service != null) {
                if (service.mayKeepCancelled()) {
                    pile.add(event, pending);
                }
                activity.add(event, service);
            }
            pending += event.liveChange();
            activity.peakLive = Math.max(activity.peakLive, pending);
            alsoTo.accept(event);
        }
        service = RecordedService.of(trace.notes());
        if (service.keepsCancelled() || activity.wrapped) {
            activity.cancelledButHeld = pile.most(service.mostQueued());
        }
        if (service.tickNanos() > 0) {
            activity.cpu.addTicks(service, activity.spanNanos());
        }
        return activity;
    }

    /** Whether the trace has true firings, which {@link #lateness} and the runs of an {@link Origin} need. */
    public boolean hasTrueTimes() {
        return trueTimes;
    }

    /** Whether an executor queued wrappers in place of its own tasks. */
    public boolean hasWrappers() {
        return wrapped;
    }

    /** The task classes that the trace names, with the most schedules first. */
    public List<Origin> origins() {
        return origins.values().stream()
                .filter(origin -> !origin.name().isEmpty())
                .sorted(Comparator.comparingLong(Origin::schedules).reversed().thenComparing(Origin::name))
                .toList();
    }

    /** All the timers, as if they had one origin. */
    public Origin total() {
        Origin total = new Origin("");
        origins.values().forEach(total::addAll);
        return total;
    }

    /** How long timers really lasted, from being set to firing or being cancelled. */
    public Spans lifetimes() {
        return lifetimes;
    }

    /** The number of pending timers over time. */
    public NavigableMap<Long, Long> liveTimers() {
        return live.levels();
    }

    public long peakLive() {
        return Math.max(
                peakLive, liveTimers().values().stream().max(Long::compare).orElse(0L));
    }

    public Lateness lateness() {
        return lateness;
    }

    public CpuEstimate cpu() {
        return cpu;
    }

    /** The most cancelled timers that stayed in one service's queue. */
    public long cancelledButHeld() {
        return cancelledButHeld;
    }

    /** The time of the first timer. */
    public long start() {
        return start;
    }

    /** The time at which the last timer was set. */
    public long lastSet() {
        return lastSet;
    }

    public long end() {
        return end;
    }

    public long spanNanos() {
        return Spans.between(start, end);
    }

    public void addAll(Activity other) {
        other.origins.forEach(
                (name, origin) -> origins.computeIfAbsent(name, Origin::new).addAll(origin));
        lifetimes.addAll(other.lifetimes);
        live.addAll(other.live);
        lateness.addAll(other.lateness);
        cpu.addAll(other.cpu);
        trueTimes |= other.trueTimes;
        wrapped |= other.wrapped;
        start = Math.min(start, other.start);
        lastSet = Math.max(lastSet, other.lastSet);
        end = Math.max(end, other.end);
        peakLive = Math.max(peakLive, other.peakLive);
        cancelledButHeld = Math.max(cancelledButHeld, other.cancelledButHeld);
    }

    private void add(TimerEvent event, RecordedService service) {
        start = Math.min(start, event.time());
        end = event.time();
        cpu.add(event, service);
        TracedTimer timer = event.timer();
        if (timer == null) {
            return;
        }
        origins.computeIfAbsent(Objects.requireNonNullElse(timer.task(), ""), Origin::new)
                .add(event, timer);
        if (trueTimes) {
            lateness.add(event, timer, service.tickNanos());
        }
        wrapped |= event.type() == EventType.WRAPPED;
        lastSet = event.type() == EventType.SET ? end : lastSet;
        if (event.liveChange() != 0) {
            live.add(end, event.liveChange());
        }
        if (timer.wasSeenSet() && (event.isFiring() || event.type() == EventType.CANCELLED)) {
            lifetimes.add(Spans.between(timer.firstSetAt(), end));
        }
    }
}
