package dev.timerlab.bench.verify;

import static dev.timerlab.bench.verify.Quirk.*;

import dev.timerlab.Deadlines;
import dev.timerlab.TimerQueue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A plain sorted queue that is right but for one quirk. */
public class QuirkyQueue<T> implements TimerQueue<T> {
    private record Timer<T>(long id, long deadline, long sequence, long firstDeadline, T payload) {}

    private static final long TICK = 1000;

    private final Quirk quirk;
    private final TreeSet<Timer<T>> order;
    private final Map<Long, Timer<T>> byId = new HashMap<>();
    private final List<Object> kept = new ArrayList<>();
    private long issued;
    private long sequence;
    private long clock = Long.MIN_VALUE;

    public QuirkyQueue(Quirk quirk) {
        this.quirk = quirk;
        order = new TreeSet<>(Comparator.<Timer<T>>comparingLong(Timer::deadline)
                .thenComparingLong(
                        timer -> has(TIES_LAST_IN_FIRST_OUT) || has(COARSE) ? -timer.sequence : timer.sequence));
    }

    @Override
    public long schedule(long deadline, T payload) {
        if (!has(ACCEPTS_NULL)) {
            Objects.requireNonNull(payload);
        }
        long id = switch (quirk) {
            case ID_ZERO -> issued++;
            case IDS_OF_8_BITS -> 1 + (issued++ & 0xff);
            case IDS_OF_16_BITS -> 1 + (issued++ & 0xffff);
            case COARSE -> ++issued * 0x9E3779B97F4A7C15L;
            default -> ++issued;
        };
        if (!has(LOSES_A_TIMER_PAST_4096) || size() != 4096) {
            add(new Timer<>(id, deadline, nextSequence(), deadline, payload));
        }
        return id;
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        Timer<T> old = remove(id);
        if (old != null) {
            long place = has(RESCHEDULE_KEEPS_ITS_PLACE) ? old.sequence : nextSequence();
            add(new Timer<>(id, deadline, place, old.firstDeadline, old.payload));
        }
        return old != null;
    }

    @Override
    public boolean cancel(long id) {
        if (has(THROWS_ON_A_NEGATIVE_ID) && id < 0) {
            throw new ArrayIndexOutOfBoundsException("slot " + id);
        }
        Timer<T> timer = remove(has(IGNORES_THE_TOP_BIT_OF_AN_ID) ? id & Long.MAX_VALUE : id);
        if (timer != null && has(LEAKS_ON_CANCEL)) {
            kept.add(id);
        }
        if (timer != null && has(KEEPS_THE_LAST_PAYLOAD)) {
            kept.clear();
            kept.add(timer);
        }
        return timer != null;
    }

    @Override
    public T poll(long now) {
        clock = has(CLOCK_NEVER_STEPS_BACK) ? Math.max(clock, now) : now;
        if (order.isEmpty()) {
            return null;
        }
        long deadline = order.first().deadline;
        boolean due = switch (quirk) {
            case FIRES_ONE_EARLY -> deadline <= Deadlines.after(now, 1);
            case COMPARES_BY_SUBTRACTION -> deadline - now <= 0 || deadline <= now;
            case NEVER_FIRES_THE_MAXIMUM -> deadline <= now && deadline != Long.MAX_VALUE;
            case COARSE -> ScriptTime.latestFiring(deadline, TICK) <= now;
            case COARSER_THAN_IT_SAYS -> ScriptTime.latestFiring(deadline, TICK + 1) <= now;
            default -> deadline <= clock;
        };
        return due ? remove(order.first().id).payload : null;
    }

    @Override
    public long nextPollTime() {
        if (order.isEmpty()) {
            return has(WAKES_WHEN_EMPTY) && issued > 0 ? 0 : Long.MAX_VALUE;
        }
        long due = ScriptTime.latestFiring(order.first().deadline, resolution());
        return switch (quirk) {
            case STALE_HINT_AFTER_RESCHEDULE -> Math.max(due, order.first().firstDeadline);
            case SPINS -> Math.min(clock, due);
            case CREEPS_UP_ON_A_LONE_TIMER -> Math.min(due, Math.max(Deadlines.after(clock, 1), clock / 2 + due / 2));
            case COARSE -> clock < (due & -(1L << 20)) ? due & -(1L << 20) : due;
            default -> due;
        };
    }

    @Override
    public long resolution() {
        return has(COARSE) || has(COARSER_THAN_IT_SAYS) ? TICK : 1;
    }

    @Override
    public int size() {
        return byId.size();
    }

    @Override
    public OptionalLong deadline(long id) {
        Timer<T> timer = byId.get(id);
        return timer == null
                ? OptionalLong.empty()
                : OptionalLong.of(has(OLD_DEADLINE_AFTER_RESCHEDULE) ? timer.firstDeadline : timer.deadline);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        Stream<T> payloads = byId.values().stream().map(Timer::payload);
        (has(VISITS_A_SHARED_PAYLOAD_ONCE) ? payloads.distinct() : payloads).forEach(action);
    }

    @Override
    public void clear() {
        if (has(RECURSES_ON_CLEAR) && size() > 1) {
            clear();
        }
        order.clear();
        byId.clear();
        issued = has(IDS_RESTART_AFTER_CLEAR) ? 0 : issued;
    }

    @Override
    public int expire(long now, int limit, Consumer<? super T> action) {
        if (has(EXPIRES_A_BATCH)) {
            List<T> batch = new ArrayList<>();
            TimerQueue.super.expire(now, limit, batch::add);
            batch.forEach(action);
            return batch.size();
        }
        return TimerQueue.super.expire(now, has(EXCEEDS_THE_LIMIT) && limit == 2 ? 3 : limit, payload -> {
            try {
                action.accept(payload);
            } catch (RuntimeException thrown) {
                if (has(LOSES_A_TIMER_WHEN_A_CALLBACK_THROWS)) {
                    poll(now);
                }
                if (!has(SWALLOWS_EXCEPTIONS)) {
                    throw thrown;
                }
            }
        });
    }

    private boolean has(Quirk other) {
        return quirk == other;
    }

    private long nextSequence() {
        return has(SEQUENCE_OF_16_BITS) ? sequence++ & 0xffff : sequence++;
    }

    private void add(Timer<T> timer) {
        order.add(timer);
        byId.put(timer.id, timer);
    }

    private Timer<T> remove(long id) {
        Timer<T> timer = byId.remove(id);
        if (timer != null) {
            order.remove(timer);
        }
        return timer;
    }
}
