package dev.timerlab.bench.harness.subject;

import dev.timerlab.bench.Settings;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.agrona.DeadlineTimerWheel;
import org.agrona.collections.Long2LongHashMap;

/**
 * Agrona's hashed wheel, which stores only deadlines and gives out ids. A primitive map leads from an id to the owner's
 * number, as in Aeron, so that neither structure holds references. The wheel has no query for its next deadline, so it
 * asks for a turn at the end of every tick.
 */
final class AgronaWheel extends AbstractSubject<Owner.WithId> {
    private static final long NO_TIMER = DeadlineTimerWheel.NULL_DEADLINE;
    private static final long NO_OWNER = -1;

    /** The wheel takes no time before its start, so it starts long before any real clock. */
    private static final long START = Long.MIN_VALUE / 2;

    private static final long MAX_TICK = Geometry.DEFAULT_TICK_NS;
    private static final int MAX_SLOTS_PER_TIMER = 32;
    private static final int TIMERS_PER_SLOT = 16;

    /** More slots than this cost memory and gain no speed, unless there are enough timers to fill them. */
    private static final int MAX_SPARSE_SLOTS = 1 << 15;

    /** The wheel doubles every slot when one overflows, so it is best to start from the smallest size. */
    private static final int FIRST_SLOT_SIZE = 2;

    private final DeadlineTimerWheel wheel;
    private final Long2LongHashMap ownersById = new Long2LongHashMap(NO_OWNER);
    private final DeadlineTimerWheel.TimerHandler handler = this::fired;

    private long now;

    /** Whether the wheel was empty after the last poll. The ticks since then are skipped instead of being polled. */
    private boolean idle = true;

    /** The earliest deadline given to an idle wheel. Skipping must stop at this deadline's tick. */
    private long earliest = Long.MAX_VALUE;

    private AgronaWheel(long tick, int slots) {
        wheel = new DeadlineTimerWheel(TimeUnit.NANOSECONDS, START, tick, slots, FIRST_SLOT_SIZE);
    }

    /**
     * Tunes what has not been set. The wheel scans a slot on every insert and every tick, and sizes all slots for the
     * fullest, so it does best with about 16 timers in each, and with as few slots as possible for timers that come all
     * at once.
     */
    static Function<Load, Subject> with(Settings settings) {
        Geometry set = Geometry.HASHED.with(settings, "the ticks in a lap");
        boolean tuneTick = settings.leavesToTuning("tick");
        boolean tuneSlots = settings.leavesToTuning("slots");
        return load -> {
            long tick = tuneTick ? tickFor(load) : set.tickNs();
            return new AgronaWheel(tick, tuneSlots ? slotsFor(load, tick) : set.slots());
        };
    }

    private static long tickFor(Load load) {
        long wanted = load.spanNs() == 0 ? MAX_TICK : load.spanNs() / load.timers() * TIMERS_PER_SLOT;
        return Long.highestOneBit(Math.max(1, Math.min(MAX_TICK, wanted)));
    }

    private static int slotsFor(Load load, long tick) {
        long wanted = Math.min(load.spanNs() / tick, (long) load.timers() * MAX_SLOTS_PER_TIMER);
        int cap = Math.max(MAX_SPARSE_SLOTS, Integer.highestOneBit(2 * (load.timers() / TIMERS_PER_SLOT)));
        return (int) Math.min(cap, 2 * Long.highestOneBit(wanted | 1));
    }

    @Override
    Owner.WithId newOwner(int number) {
        return new Owner.WithId(number, NO_TIMER);
    }

    @Override
    void armOwner(Owner.WithId owner, long deadline) {
        cancelOwner(owner);
        // A tick is polled when it ends, which would make a deadline at its very start a whole tick late.
        // Subtracting 1 files that deadline in the previous tick.
        long filed = Math.max(START + 1, Math.min(-START, deadline)) - 1;
        if (idle) {
            earliest = Math.min(earliest, filed);
        }
        owner.id = wheel.scheduleTimer(filed);
        ownersById.put(owner.id, owner.number);
    }

    @Override
    boolean cancelOwner(Owner.WithId owner) {
        if (owner.id == NO_TIMER) {
            return false;
        }
        wheel.cancelTimer(owner.id);
        ownersById.remove(owner.id);
        owner.id = NO_TIMER;
        return true;
    }

    @Override
    public long nextPollTime() {
        return wheel.timerCount() == 0 ? Long.MAX_VALUE : wheel.currentTickTime();
    }

    @Override
    public int expire(long now, int limit) {
        this.now = now;
        if (idle) {
            wheel.currentTickTime(Math.min(now, earliest));
            earliest = Long.MAX_VALUE;
        }
        int fired = 0;
        while (fired < limit && wheel.timerCount() > 0 && wheel.currentTickTime() <= now) {
            fired += wheel.poll(wheel.currentTickTime(), handler, limit - fired);
        }
        idle = wheel.timerCount() == 0;
        return fired;
    }

    @Override
    public int size() {
        return (int) wheel.timerCount();
    }

    @Override
    public long resolution() {
        return wheel.tickResolution();
    }

    private boolean fired(TimeUnit unit, long tickEnd, long id) {
        Owner.WithId owner = owner((int) ownersById.remove(id));
        owner.id = NO_TIMER;
        fire(owner, owner.number, now);
        return true;
    }
}
