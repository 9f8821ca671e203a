package com.example.calendar;

import dev.timerlab.TimerQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An exact timer queue on a {@link Calendar}.
 *
 * <p>An id is a timer's place in a table (the low 32 bits) and the number of times that place has been used (the high
 * 32), so a lookup is an array access and a dead id never matches again.
 */
public final class CalendarQueue<T> implements TimerQueue<T> {
    private static final long ONE_USE = 1L << 32;

    private final List<Timer<T>> table = new ArrayList<>();
    private final Deque<Timer<T>> spare = new ArrayDeque<>();
    private final Calendar<T> calendar = new Calendar<>();

    @Override
    public long schedule(long deadline, T payload) {
        Objects.requireNonNull(payload, "payload");
        Timer<T> timer = spare.poll();
        if (timer == null) {
            timer = new Timer<>();
            timer.id = table.size();
            table.add(timer);
        }
        timer.id += ONE_USE;
        timer.deadline = deadline;
        timer.payload = payload;
        calendar.add(timer);
        return timer.id;
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        Timer<T> timer = pending(id);
        if (timer == null) {
            return false;
        }
        calendar.remove(timer);
        timer.deadline = deadline;
        calendar.add(timer);
        return true;
    }

    @Override
    public boolean cancel(long id) {
        Timer<T> timer = pending(id);
        if (timer == null) {
            return false;
        }
        end(timer);
        return true;
    }

    @Override
    public @Nullable T poll(long now) {
        Timer<T> first = calendar.first();
        return first == null || first.deadline > now ? null : end(first);
    }

    @Override
    public long nextPollTime() {
        Timer<T> first = calendar.first();
        return first == null ? Long.MAX_VALUE : first.deadline;
    }

    @Override
    public long resolution() {
        return 1;
    }

    @Override
    public int size() {
        return calendar.size();
    }

    @Override
    public OptionalLong deadline(long id) {
        Timer<T> timer = pending(id);
        return timer == null ? OptionalLong.empty() : OptionalLong.of(timer.deadline);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        calendar.timers().forEach(timer -> action.accept(Objects.requireNonNull(timer.payload)));
    }

    @Override
    public void clear() {
        calendar.timers().forEach(this::end);
    }

    private @Nullable Timer<T> pending(long id) {
        int place = (int) id;
        Timer<T> timer = place >= 0 && place < table.size() ? table.get(place) : null;
        return timer != null && timer.id == id && timer.payload != null ? timer : null;
    }

    private T end(Timer<T> timer) {
        calendar.remove(timer);
        T payload = Objects.requireNonNull(timer.payload);
        timer.payload = null;
        if (timer.id > 0) { // A place whose count has run out is never used again.
            spare.push(timer);
        }
        return payload;
    }
}
