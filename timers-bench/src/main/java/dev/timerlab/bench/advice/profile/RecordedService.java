package dev.timerlab.bench.advice.profile;

import dev.timerlab.bench.trace.RecordingNotes;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The timer service that a trace was recorded from, as the trace's notes describe it. A note may be missing or edited.
 *
 * @param tickNanos that of a wheel, and otherwise 0
 * @param wakeUpNanos the CPU time of putting a thread to sleep and waking it, as the agent measured it or as is usual
 */
public record RecordedService(Kind kind, long tickNanos, long wakeUpNanos, Map<String, String> notes) {
    /** The kinds that the recorder and the agent note. Any other trace is that of a queue. */
    public enum Kind {
        EXECUTOR,
        FORK_JOIN_POOL,
        VIRTUAL_THREADS,
        UTIL_TIMER,
        HTTP_CLIENT,
        HASHED_WHEEL_TIMER,
        NETTY_EVENT_LOOP,
        KAFKA_TIMER,
        KOTLIN_COROUTINES,
        ACTOR_SCHEDULER,
        OKIO_WATCHDOG,
        TIMERLAB_LOOP,
        QUEUE
    }

    private static final long USUAL_WAKE_UP_NANOS = 4_000;
    private static final long LONGEST_WAKE_UP_NANOS = 100_000;
    private static final long DEFAULT_TICK_NANOS = 100_000_000;
    private static final long LONGEST_TICK_NANOS = Duration.ofHours(1).toNanos();

    public static RecordedService of(RecordingNotes recording) {
        return of(recording.service());
    }

    public static RecordedService of(Map<String, String> notes) {
        String noted = notes.getOrDefault("kind", "").replace('-', '_');
        Kind kind = Stream.of(Kind.values())
                .filter(each -> each.name().equalsIgnoreCase(noted))
                .findFirst()
                .orElse(Kind.QUEUE);
        boolean ticks = kind == Kind.HASHED_WHEEL_TIMER || kind == Kind.ACTOR_SCHEDULER;
        return new RecordedService(
                kind,
                ticks ? number(notes, "tick-ns", DEFAULT_TICK_NANOS, LONGEST_TICK_NANOS) : 0,
                number(notes, "wake-up-ns", USUAL_WAKE_UP_NANOS, LONGEST_WAKE_UP_NANOS),
                notes);
    }

    /** This and the next four are empty if they are unknown. */
    public String className() {
        return notes.getOrDefault("class", "");
    }

    public String simpleName() {
        return className().substring(className().lastIndexOf('.') + 1);
    }

    public String thread() {
        return notes.getOrDefault("thread", "");
    }

    /** The frame of the program that made the service. */
    public String site() {
        return notes.getOrDefault("site", "");
    }

    /** The framework that made the service on the program's behalf. */
    public String framework() {
        return notes.getOrDefault("framework", "");
    }

    /** Whether the choice that is open is that of a queue, and not of a whole service. */
    public boolean takesAQueue() {
        return kind == Kind.QUEUE || simpleName().equals("TimerLoop");
    }

    /** Whether a cancelled timer stays in the service until its deadline, even without a wrapper. */
    public boolean keepsCancelled() {
        return mayKeepCancelled() && !Boolean.parseBoolean(notes.get("remove-on-cancel"));
    }

    /** A setting, kept within 1 and a limit. */
    public long number(String name, long otherwise, long most) {
        return number(notes, name, otherwise, most);
    }

    boolean mayKeepCancelled() {
        return kind == Kind.UTIL_TIMER || kind == Kind.EXECUTOR;
    }

    /** The greatest length that its queue was seen to have. It is unlimited if the recorder did not look. */
    long mostQueued() {
        return number("most-queued", Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /** A wheel wakes on every tick instead, and a bare queue's trace says nothing of its thread. */
    boolean sleepsUntilDue() {
        return kind != Kind.QUEUE && tickNanos == 0;
    }

    private static long number(Map<String, String> notes, String name, long otherwise, long most) {
        String text = notes.getOrDefault(name, "");
        return text.matches("\\d{1,18}") ? Math.max(1, Math.min(most, Long.parseLong(text))) : otherwise;
    }
}
