package dev.timerlab.bench.harness.subject;

import com.github.benmanes.caffeine.cache.CaffeineWheelAccess;
import com.github.benmanes.caffeine.cache.CaffeineWheelAccess.Timer;
import java.util.Arrays;

/**
 * The hierarchical wheel that expires Caffeine's cache entries. The owner is the wheel's node, as a cache entry is.
 *
 * <p>The wheel's tick is fixed at 2^30 ns, about a second, so time is multiplied by 1,024 to give it a tick of 2^20 ns.
 * A {@code long} then covers only 104 days. Times are therefore counted from an origin, which moves up to the present
 * every 13 days. A deadline more than 52 days past the origin waits in the wheel's top level until a move of the origin
 * brings it within range.
 */
final class CaffeineWheel extends BucketWheel<Timer> {
    private static final int SCALE_BITS = 10;

    /** How far the clock may get from the origin. The wheel cannot advance by 2^31 ticks or more at once. */
    private static final long MAX_CLOCK_OFFSET = 1L << 50;

    private static final long MAX_DEADLINE_OFFSET = 1L << 52;

    /** The wheel's time for every deadline that is out of range. */
    private static final long FAR = (MAX_DEADLINE_OFFSET << SCALE_BITS) - 1;

    private CaffeineWheelAccess wheel = new CaffeineWheelAccess(this::expired);
    private long origin;

    /** The real deadlines of the timers at {@link #FAR}, by owner. It stays empty unless there are any. */
    private long[] farDeadlines = {};

    /** No timer in the buckets is earlier than this, on the wheel's scale. */
    private long earliest = Long.MAX_VALUE;

    @Override
    Timer newOwner(int number) {
        return new Timer(number);
    }

    @Override
    void armOwner(Timer timer, long deadline) {
        size += timer.isPending() ? 0 : 1;
        long time = wheelTime(timer, deadline);
        earliest = Math.min(earliest, time);
        wheel.schedule(timer, time);
    }

    @Override
    boolean cancelOwner(Timer timer) {
        if (!timer.isPending()) {
            return false;
        }
        wheel.cancel(timer);
        size--;
        return true;
    }

    @Override
    boolean hasDeferred() {
        return wheel.firstDeferred() != null;
    }

    @Override
    long nextBucketTime() {
        long time = origin + (endOfTick(Math.max(earliest, wheel.time())) >> SCALE_BITS);
        return time < origin ? Long.MAX_VALUE : time;
    }

    @Override
    void advance(long now) {
        if (Long.compareUnsigned(now - origin, MAX_CLOCK_OFFSET) >= 0) {
            moveOrigin(now);
        }
        for (Timer timer; mayFire() && (timer = wheel.firstDeferred()) != null; ) {
            wheel.cancel(timer);
            expired(timer);
        }
        long time = (now - origin) << SCALE_BITS;
        boolean newTick = time >= endOfTick(wheel.time());
        wheel.advance(time);
        if (newTick && earliest < time) {
            earliest = wheel.earliestBucketStart();
        }
    }

    @Override
    public long resolution() {
        return CaffeineWheelAccess.TICK >> SCALE_BITS;
    }

    @Override
    public long retainedBytes() {
        return super.retainedBytes() - Footprint.reachable(CaffeineWheelAccess.emptyCache());
    }

    private void expired(Timer timer) {
        if (!mayFire()) {
            wheel.defer(timer);
            return;
        }
        fireExpired(timer, timer.number);
    }

    /**
     * Converts a deadline to the wheel's scale. A bucket is emptied when its tick ends, which would make a deadline at
     * the very start of a tick a whole tick late. Subtracting 1 files that deadline in the previous bucket, and is too
     * little (1/1,024 ns) to make any timer fire early.
     */
    private long wheelTime(Timer timer, long deadline) {
        if (deadline <= origin) {
            return -1;
        }
        if (Long.compareUnsigned(deadline - origin, MAX_DEADLINE_OFFSET) < 0) {
            return ((deadline - origin) << SCALE_BITS) - 1;
        }
        if (timer.number >= farDeadlines.length) {
            farDeadlines = Arrays.copyOf(farDeadlines, Math.max(ownerCount(), 2 * farDeadlines.length));
        }
        farDeadlines[timer.number] = deadline;
        return FAR;
    }

    /** Starts a new wheel whose time 0 is now. Timers that are already due are deferred, so that they fire at once. */
    private void moveOrigin(long now) {
        CaffeineWheelAccess oldWheel = wheel;
        long oldOrigin = origin;
        wheel = new CaffeineWheelAccess(this::expired);
        origin = now;
        earliest = Long.MAX_VALUE;
        for (int number = 0; number < ownerCount(); number++) {
            Timer timer = owner(number);
            if (timer.isPending()) {
                long time = timer.getVariableTime();
                long deadline = time == FAR ? farDeadlines[number] : oldOrigin + ((time + 1) >> SCALE_BITS);
                oldWheel.cancel(timer);
                size--;
                armOwner(timer, deadline);
                if (deadline <= now) {
                    wheel.cancel(timer);
                    wheel.defer(timer);
                }
            }
        }
    }

    private static long endOfTick(long time) {
        return (time | (CaffeineWheelAccess.TICK - 1)) + 1;
    }
}
