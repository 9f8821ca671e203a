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

    /** The wheel works in offsets from its start time, which this puts out of the way of any real clock. */
    private static final long START = Long.MIN_VALUE / 2;

    private static final long MAX_TICK = 1 << 20;
    private static final int MAX_SLOTS_A_TIMER = 32;
    private static final int TIMERS_A_SLOT = 16;
    /** It doubles when a slot overflows, so the least is the best to start from. */
    private static final int FIRST_SLOT_SIZE = 2;

    private final DeadlineTimerWheel wheel;
    private final Long2LongHashMap ownersById = new Long2LongHashMap(NO_OWNER);
    private final DeadlineTimerWheel.TimerHandler handler = this::fired;

    private long now;
    /** Whether the wheel has stood still, being empty, since it was last polled. */
    private boolean resting = true;
    /** The earliest deadline given to a resting wheel, which must not be skipped when it catches up. */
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
        long wanted = load.spanNs() == 0 ? MAX_TICK : load.spanNs() / load.timers() * TIMERS_A_SLOT;
        return Long.highestOneBit(Math.max(1, Math.min(MAX_TICK, wanted)));
    }

    private static int slotsFor(Load load, long tick) {
        long slots =
                Math.min(load.spanNs() / tick, Math.min((long) load.timers() * MAX_SLOTS_A_TIMER, Geometry.MAX_SLOTS));
        return 2 * Integer.highestOneBit((int) slots | 1);
    }

    @Override
    Owner.WithId newOwner(int number) {
        return new Owner.WithId(number, NO_TIMER);
    }

    @Override
    void armOwner(Owner.WithId owner, long deadline) {
        cancelOwner(owner);
        // A tick is polled once it is over. One less keeps a deadline at its very start within the resolution.
        long filed = Math.max(START + 1, Math.min(-START, deadline)) - 1;
        if (resting) {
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
        if (resting) {
            wheel.currentTickTime(Math.min(now, earliest));
            earliest = Long.MAX_VALUE;
        }
        int fired = 0;
        while (fired < limit && wheel.timerCount() > 0 && wheel.currentTickTime() <= now) {
            fired += wheel.poll(wheel.currentTickTime(), handler, limit - fired);
        }
        resting = wheel.timerCount() == 0;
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
