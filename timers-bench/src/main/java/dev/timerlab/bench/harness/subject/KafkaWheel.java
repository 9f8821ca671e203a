package dev.timerlab.bench.harness.subject;

import dev.timerlab.bench.Settings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Function;
import org.apache.kafka.server.util.timer.KafkaWheelAccess;
import org.apache.kafka.server.util.timer.TimerTask;
import org.apache.kafka.server.util.timer.TimerTaskEntry;

/**
 * The hierarchical wheel behind Kafka's delayed operations. The owner is the task, as such an operation is, and the
 * wheel needs a new entry each time that it is armed. Deadlines are rounded up to a tick, so that none fires early.
 */
final class KafkaWheel extends BucketWheel<KafkaWheel.Task> {
    /** Kafka's brokers use 20. With 512, timers cascade less often, which is up to a quarter faster where most fire. */
    private static final int DEFAULT_SLOTS = 512;

    /** With these two limits, the span of the wheel's top level always fits in a {@code long}. */
    private static final Duration MIN_TICK = Duration.ofNanos(100_000);

    private static final int MAX_SLOTS = 4096;

    static final class Task extends TimerTask {
        private final int number;
        private boolean pending;

        Task(int number) {
            super(0);
            this.number = number;
        }

        @Override
        public void run() {
            throw new UnsupportedOperationException("the subject calls the workload itself");
        }
    }

    private final int tickBits;
    private final int slots;

    /** Added to every count of ticks, because the wheel cannot take negative times. */
    private final long tickBias;

    /**
     * Expired entries that have not fired yet, because they were due when they were armed or were beyond a turn's
     * limit. It takes the place of the queue of Kafka's executor, and may hold entries that were cancelled since.
     */
    private final Queue<TimerTaskEntry> deferred = new ArrayDeque<>();

    private KafkaWheelAccess wheel;

    private KafkaWheel(long tickNs, int slots) {
        this.tickBits = Long.numberOfTrailingZeros(tickNs);
        this.slots = slots;
        this.tickBias = -(Long.MIN_VALUE >> tickBits);
        this.wheel = new KafkaWheelAccess(slots, tickBias, this::expired);
    }

    static Function<Load, Subject> with(Settings settings) {
        long tickNs = Geometry.tick(settings, Geometry.DEFAULT_TICK_NS, MIN_TICK);
        int slots = settings.whole("slots", DEFAULT_SLOTS, 2, MAX_SLOTS, "the slots on each level");
        return load -> new KafkaWheel(tickNs, slots);
    }

    @Override
    Task newOwner(int number) {
        return new Task(number);
    }

    @Override
    void armOwner(Task task, long deadline) {
        size += task.pending ? 0 : 1;
        task.pending = true;
        boolean withinTick = (deadline & (resolution() - 1)) != 0;
        // Creating an entry also removes the task's previous one from its bucket.
        TimerTaskEntry entry = new TimerTaskEntry(task, tickOf(deadline) + (withinTick ? 1 : 0));
        if (!wheel.add(entry)) {
            deferred.add(entry);
        }
    }

    @Override
    boolean cancelOwner(Task task) {
        if (!task.pending) {
            return false;
        }
        task.cancel();
        task.pending = false;
        size--;
        return true;
    }

    @Override
    boolean hasDeferred() {
        return !deferred.isEmpty();
    }

    @Override
    long nextBucketTime() {
        long tick = wheel.nextBucketTick();
        return tick > tickOf(Long.MAX_VALUE) ? Long.MAX_VALUE : (tick - tickBias) << tickBits;
    }

    @Override
    void advance(long now) {
        if (size == 0 && tickOf(now) < wheel.tick()) {
            // The wheel starts at time 0 and cannot go back, but a trace may start earlier.
            wheel = new KafkaWheelAccess(slots, tickOf(now), this::expired);
        }
        wheel.advance(tickOf(now));
        while (mayFire() && !deferred.isEmpty()) {
            TimerTaskEntry entry = deferred.remove();
            if (!entry.cancelled()) {
                expired(entry);
            }
        }
    }

    @Override
    public long resolution() {
        return 1L << tickBits;
    }

    private void expired(TimerTaskEntry entry) {
        if (!mayFire()) {
            deferred.add(entry);
            return;
        }
        Task task = (Task) entry.timerTask;
        task.pending = false;
        fireExpired(task, task.number);
    }

    private long tickOf(long time) {
        return (time >> tickBits) + tickBias;
    }
}
