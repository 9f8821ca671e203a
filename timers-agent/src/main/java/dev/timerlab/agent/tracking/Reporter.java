package dev.timerlab.agent.tracking;

import dev.timerlab.Deadlines;
import dev.timerlab.internal.recording.Event;
import dev.timerlab.internal.recording.RecordingWriter;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a hook sees into numbers, and hands them to the writer. Events of a null service are ignored.
 *
 * <p>A timer is known by a key. A hook reports that a timer was set before any other thread can end it. Keys may collide
 * and cancels may come twice or too late, since the reader sorts that out.
 */
public final class Reporter {
    /** The value of a {@link Event#CLEAR} after which a service is closed. */
    public static final long FOR_GOOD = 1;

    /** Keys have 15 decimal digits at most, which a spreadsheet keeps. */
    private static final long KEY_MASK = (1L << 48) - 1;

    private static final long SCRAMBLER = 0x9E3779B97F4A7C15L;

    private final RecordingWriter writer;
    private final Services services;
    private final TaskClasses tasks;
    private final long origin;

    /** Times count from the origin, which is a reading of {@link System#nanoTime}. */
    public Reporter(RecordingWriter writer, Services services, TaskClasses tasks, long origin) {
        this.writer = writer;
        this.services = services;
        this.tasks = tasks;
        this.origin = origin;
    }

    /** The key of a timer that has no serial number. It is above the serial numbers of the first four billion timers. */
    public static long key(Object timer) {
        return 1L << 32 | System.identityHashCode(timer);
    }

    /** A key that collides far more rarely, for a timer with a value that stays the same while it is pending. */
    public static long key(Object timer, long value) {
        return (System.identityHashCode(timer) ^ (value * SCRAMBLER) >>> 16) & KEY_MASK;
    }

    /** The number that stands for some service of a kind. It is negative. */
    public static int anyOf(ServiceKind kind) {
        return kind.name().hashCode() | Integer.MIN_VALUE;
    }

    /** Registers a service from its constructor, where the stack shows who made it. */
    public @Nullable Service created(ServiceKind kind, Object instance) {
        return created(kind, instance, instance.getClass());
    }

    /** As {@link #created(ServiceKind, Object)}, for an instance that is a part of the object being constructed. */
    public @Nullable Service created(ServiceKind kind, Object instance, Class<?> constructed) {
        Service service = services.find(instance);
        return service != null || !services.hasRoomForUnused()
                ? service
                : services.register(kind, instance, CreationSite.in(new Throwable().getStackTrace(), constructed));
    }

    /** Returns the service on which a timer is being set, which may have been made before the agent attached. */
    public @Nullable Service inUse(ServiceKind kind, Object instance) {
        Service service = services.find(instance);
        if (service == null) {
            service = services.register(kind, instance, CreationSite.UNKNOWN);
        }
        if (service == null) {
            services.leaveOut();
        }
        return service;
    }

    /** See {@link Services#find}. */
    public @Nullable Service find(@Nullable Object key) {
        return services.find(key);
    }

    /** Lets a part of a service stand for it, if the part does not yet. */
    public void alias(Object part, @Nullable Service service) {
        if (service != null && services.find(part) == null) {
            services.alias(part, service);
        }
    }

    /**
     * Reports that a timer was set. Times are readings of {@link System#nanoTime}.
     *
     * @param now read as early as possible, so that the hook's own work does not shorten the delay
     * @param since the time from which the delay counts; the two are apart so that their sum cannot overflow
     */
    public void scheduled(
            @Nullable Service service, long now, long key, long since, long delay, @Nullable Object task) {
        if (service != null) {
            service.sample(key);
            long deadline = Deadlines.after(since - origin, delay);
            writer.add(Event.SCHEDULE, service.number, now - origin, key, deadline, tasks.numberOf(task));
        }
    }

    public void moved(@Nullable Service service, long key, long since, long delay) {
        report(Event.RESCHEDULE, service, key, Deadlines.after(since - origin, delay));
    }

    public void report(Event event, @Nullable Service service, long key) {
        report(event, service, key, 0);
    }

    public void report(Event event, @Nullable Service service, long key, long value) {
        if (service != null) {
            writer.add(event, service.number, System.nanoTime() - origin, key, value, 0);
            if (event == Event.FIRE) {
                runsOn(service, Thread.currentThread());
            }
        }
    }

    /** Notes a service's thread, unless that is known. */
    public void runsOn(@Nullable Service service, Thread thread) {
        if (service != null && service.thread == null) {
            service.thread = thread.getName();
        }
    }

    /** Reports an event of a timer that does not know its service. The writer finds that. */
    public void reportInAny(Event event, ServiceKind kind, long key) {
        writer.add(event, anyOf(kind), System.nanoTime() - origin, key, 0, 0);
    }

    /** Reports a firing on a service's only thread, for {@link #finishRun} to complete. */
    public void startRun(@Nullable Service service, long key) {
        if (service != null) {
            service.running = key;
            report(Event.FIRE, service, key);
        }
    }

    /** Reports how the task of {@link #startRun} has ended, unless that has been reported. */
    public void finishRun(@Nullable Service service, Event ending) {
        if (service != null && service.running != Service.IDLE) {
            report(ending, service, service.running);
            service.running = Service.IDLE;
        }
    }

    /** Reports that a service has dropped its timers, and will have no more. */
    public void ended(Object key) {
        report(Event.CLEAR, services.find(key), 0, FOR_GOOD);
    }

    /** Notes that the program has begun to purge a service of its cancelled timers. */
    public void startPurge(Object key) {
        Service service = services.find(key);
        if (service != null) {
            service.purgeStart = System.nanoTime();
        }
    }

    public void finishPurge(Object key) {
        Service service = services.find(key);
        if (service != null && service.purgeStart != 0) {
            report(Event.PURGE, service, 0, Math.max(0, System.nanoTime() - service.purgeStart));
        }
    }
}
