package com.github.benmanes.caffeine.cache;

import java.lang.ref.ReferenceQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * TimerLab's access to Caffeine's {@code TimerWheel}, which is package-private. This class is not part of Caffeine.
 *
 * <p>Times are on the wheel's own scale, where a tick is {@link #TICK}, and must not be negative. The wheel hands each
 * expired entry to a cache, so it is given an empty cache whose only job is to pass the entry on.
 */
@NullMarked
public final class CaffeineWheelAccess {
    /** The width of a bucket on the lowest level: 2^30. */
    public static final long TICK = TimerWheel.SPANS[0];

    private final TimerWheel<Object, Object> wheel = new TimerWheel<>();
    private final ForwardingCache cache;

    /** The head of a circular list of expired timers that wait for their callback. */
    private final Timer deferred = new Timer(-1);

    /** Creates an empty wheel at time 0, which gives each expired timer to {@code onExpiry}. */
    public CaffeineWheelAccess(Consumer<Timer> onExpiry) {
        cache = new ForwardingCache(onExpiry);
        deferred.previous = deferred;
        deferred.next = deferred;
    }

    /** Returns a cache like the one that each wheel is given, so that its size can be left out of the wheel's. */
    public static Object emptyCache() {
        return new ForwardingCache(timer -> {});
    }

    /** Schedules the timer, or moves it if it is pending. */
    public void schedule(Timer timer, long time) {
        timer.time = time;
        if (timer.isPending()) {
            wheel.reschedule(timer);
        } else {
            wheel.schedule(timer);
        }
    }

    /** Removes the timer from its bucket or from the deferred list. */
    public void cancel(Timer timer) {
        wheel.deschedule(timer);
    }

    /** Moves the wheel's time forward. If that crosses a tick, every timer that is due expires. */
    public void advance(long time) {
        wheel.advance(cache, time);
    }

    /** The time of the last {@link #advance}. */
    public long time() {
        return wheel.nanos;
    }

    /** Keeps an expired timer pending, outside the buckets, until it is cancelled or scheduled again. */
    public void defer(Timer timer) {
        wheel.link(deferred, timer);
    }

    /** The timer that has been deferred for longest, or null if there is none. */
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Timer firstDeferred() {
        return deferred.next == deferred ? null : (Timer) deferred.next;
    }

    /**
     * Returns the start of the earliest occupied bucket, or {@link Long#MAX_VALUE} if all are empty.
     *
     * <p>The wheel's own {@code getExpirationDelay} makes a similar scan, but its answer is only a hint for a cache's
     * clean-up, and can be a whole bucket of any level too late.
     */
    @SuppressWarnings("ReferenceEquality")
    public long earliestBucketStart() {
        long earliest = Long.MAX_VALUE;
        for (int level = 0; level < wheel.wheel.length; level++) {
            Node<Object, Object>[] buckets = wheel.wheel[level];
            long shift = TimerWheel.SHIFT[level];
            // Above the lowest level, the current bucket has been cascaded, so whatever is in it now is a lap ahead.
            long first = (wheel.nanos >>> shift) + (level == 0 ? 0 : 1);
            for (long tick = first; tick < first + buckets.length && tick << shift < earliest; tick++) {
                Node<Object, Object> head = buckets[(int) tick & (buckets.length - 1)];
                if (head.getNextInVariableOrder() != head) {
                    earliest = tick << shift;
                }
            }
        }
        return earliest;
    }

    private static final class ForwardingCache extends BoundedLocalCache<Object, Object> {
        private final Consumer<Timer> onExpiry;

        ForwardingCache(Consumer<Timer> onExpiry) {
            super(Caffeine.newBuilder().executor(Runnable::run), null, false);
            this.onExpiry = onExpiry;
        }

        @Override
        boolean evictEntry(Node<Object, Object> node, RemovalCause cause, long now) {
            onExpiry.accept((Timer) node);
            return true;
        }
    }

    /** The smallest entry that the wheel accepts: a time and two links. It has no key and no value. */
    public static final class Timer extends Node<Object, Object> {
        /** The number of the owner that this entry stands for. */
        public final int number;

        private long time;
        private @Nullable Node<Object, Object> previous;
        private @Nullable Node<Object, Object> next;

        /** Creates a timer that is not pending. */
        public Timer(int number) {
            this.number = number;
        }

        /** Whether the timer is in a bucket or in the deferred list. */
        public boolean isPending() {
            return next != null;
        }

        @Override
        public long getVariableTime() {
            return time;
        }

        @Override
        @SuppressWarnings("NullAway") // Caffeine's own entries also return null when they are not linked.
        public Node<Object, Object> getPreviousInVariableOrder() {
            return previous;
        }

        @Override
        public void setPreviousInVariableOrder(@Nullable Node<Object, Object> node) {
            previous = node;
        }

        @Override
        @SuppressWarnings("NullAway") // As above.
        public Node<Object, Object> getNextInVariableOrder() {
            return next;
        }

        @Override
        public void setNextInVariableOrder(@Nullable Node<Object, Object> node) {
            next = node;
        }

        // The wheel calls none of the remaining methods.

        @Override
        public @Nullable Object getKey() {
            return null;
        }

        @Override
        public Object getKeyReference() {
            return this;
        }

        @Override
        public @Nullable Object getValue() {
            return null;
        }

        @Override
        public Object getValueReference() {
            return this;
        }

        @Override
        public void setValue(Object value, @Nullable ReferenceQueue<Object> queue) {}

        @Override
        public boolean containsValue(Object value) {
            return false;
        }

        @Override
        public boolean isAlive() {
            return true;
        }

        @Override
        public boolean isRetired() {
            return false;
        }

        @Override
        public boolean isDead() {
            return false;
        }

        @Override
        public void retire() {}

        @Override
        public void die() {}
    }
}
