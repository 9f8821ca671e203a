package org.apache.kafka.server.util.timer;

import java.util.Objects;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.NullMarked;

/**
 * TimerLab's access to Kafka's {@link TimingWheel}, whose constructor and buckets are package-private. This class is
 * not part of Kafka.
 *
 * <p>It drives the wheel as {@link SystemTimer} does, but in the caller's time and without that class's read-write lock
 * and executor. Times are counted in ticks, and must not be negative.
 */
@NullMarked
public final class KafkaWheelAccess {
    private final BucketQueue buckets = new BucketQueue();
    private final TimingWheel wheel;
    private final Consumer<TimerTaskEntry> refile;

    /** Creates an empty wheel, which gives each expired entry to {@code onExpiry}. */
    public KafkaWheelAccess(int slots, long startTick, Consumer<TimerTaskEntry> onExpiry) {
        wheel = new TimingWheel(1, slots, startTick, new AtomicInteger(), buckets);
        refile = entry -> {
            if (!wheel.add(entry)) {
                onExpiry.accept(entry);
            }
        };
    }

    /** Adds the entry, or returns false if its tick has already come. */
    public boolean add(TimerTaskEntry entry) {
        return wheel.add(entry);
    }

    /** The tick to which the wheel has advanced. */
    public long tick() {
        return wheel.currentTimeMs();
    }

    /** The tick at which the next bucket must be emptied, or {@link Long#MAX_VALUE} if there is none. */
    public long nextBucketTick() {
        return buckets.earliestTick;
    }

    /** Empties every bucket that is due. Each entry in one either expires or moves to a lower level. */
    public void advance(long tick) {
        while (buckets.earliestTick <= tick) {
            TimerTaskList bucket = buckets.removeEarliest();
            wheel.advanceClock(bucket.getExpiration());
            bucket.flush(refile);
        }
        wheel.advanceClock(tick);
    }

    /**
     * The queue in which the wheel announces its occupied buckets. Its {@code poll} would consult the real clock, so
     * buckets are taken out with {@code peek} and {@code remove}. It remembers the earliest tick, so that a turn of the
     * loop with nothing due does not take the queue's lock.
     */
    private static final class BucketQueue extends DelayQueue<TimerTaskList> {
        private long earliestTick = Long.MAX_VALUE;

        @Override
        public boolean offer(TimerTaskList bucket) {
            earliestTick = Math.min(earliestTick, bucket.getExpiration());
            return super.offer(bucket);
        }

        TimerTaskList removeEarliest() {
            TimerTaskList earliest = Objects.requireNonNull(peek());
            remove(earliest);
            TimerTaskList next = peek();
            earliestTick = next == null ? Long.MAX_VALUE : next.getExpiration();
            return earliest;
        }
    }
}
