package dev.timerlab.loop;

import static dev.timerlab.loop.LoopTimer.EARLIEST;

import dev.timerlab.Deadlines;
import java.util.Deque;
import java.util.LinkedList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Timers that are not due soon, in the order in which they came. Most are cancelled while they wait here, which costs
 * neither a message to the loop nor an operation on the queue.
 *
 * <p>A <em>pass</em> goes over the timers in small steps. A sweep drops those that have ended, and copies the rest to new
 * pages. A flush begins shortly before the earliest deadline, and files the rest in the queue. The queue's monitor guards
 * all of this, except where a method says otherwise.
 *
 * <p>Every cancel reads two fields of this object. So adding or copying a timer writes only to a page.
 */
final class FarTimers {
    /** With fewer timers than this in the queue, filing each at once is cheap and saves a wake-up. */
    static final int MANY = 4096;

    private static final int PAGE_SIZE = 256;

    // Each of these takes about 10 microseconds, by which a step may delay other timers.
    private static final int PAGES_FLUSHED_PER_STEP = 1;
    private static final int PAGES_SWEPT_PER_STEP = 4;
    private static final int PAGES_DROPPED_PER_STEP = 32;

    /** A flush begins this long before the earliest deadline, and longer for each timer that it has to file. */
    private static final long LEAD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final long LEAD_NANOS_PER_TIMER = 200;

    /** A few cancels lead to a sweep only this long per timer after the last one, which bounds its share of the CPU. */
    private static final long REST_NANOS_PER_TIMER = 1000;

    private static final long NEVER = Long.MAX_VALUE;

    private enum Pass {
        NONE,
        SWEEP,
        FLUSH
    }

    private final Clock clock;
    private final PendingCount pending;
    private final Consumer<LoopTimer> file;

    /** The pages that no running pass has examined. New timers go at the end. */
    private Pages waiting = new Pages();
    /** What a running sweep has kept. These timers came before the waiting ones. */
    private Pages kept = new Pages();

    private Pass pass = Pass.NONE;
    /** No timer's deadline is before this. */
    private long earliest = NEVER;
    /** The same for the kept timers alone. */
    private long earliestKept = NEVER;
    /** Deadlines up to this are near; or {@link #NEVER} if the clock has to be read again. */
    private long horizon = NEVER;

    private int waitingAfterStep;
    private long sizeAfterPass;
    private long sweptAt;
    private long nextSweepCheck;

    private volatile boolean holding;
    private volatile boolean anyCancelled;

    FarTimers(Clock clock, PendingCount pending, Consumer<LoopTimer> file) {
        this.clock = clock;
        this.pending = pending;
        this.file = file;
    }

    /** Notes that a timer was cancelled, and returns whether it may be here. Any thread may call this. */
    boolean noteCancel() {
        if (!anyCancelled) {
            anyCancelled = true;
        }
        return holding;
    }

    /**
     * Takes a pending timer if it is far. It also takes any that is not before all of those here, so that two timers with one
     * deadline reach the queue in the order in which they came.
     */
    boolean offer(LoopTimer timer, long due, int queued) {
        if (holding && due >= earliest) {
            waiting.add(timer);
        } else if ((holding || queued >= MANY) && due > horizon()) {
            waiting.add(timer);
            holding = true;
            earliest = due;
        } else {
            return false;
        }
        return true;
    }

    /** Notes that a timer which may be here is due at this time. */
    void expectBy(long due) {
        if (holding) {
            earliest = Math.min(earliest, due);
            earliestKept = Math.min(earliestKept, due);
        }
    }

    /** Returns when {@link #step} must next be called. */
    long nextStepTime() {
        if (!holding) {
            return NEVER;
        }
        return pass != Pass.NONE ? EARLIEST : Math.min(flushTime(), anyCancelled ? nextSweepCheck : NEVER);
    }

    /** Does a little of any pass that is needed, or all of a flush if a timer may be due. It follows each run of offers. */
    void step() {
        if (horizon != NEVER) {
            horizon = NEVER;
        }
        if (holding) {
            long now = clock.now();
            do {
                if (pass == Pass.NONE) {
                    choosePass(now);
                }
                if (pass != Pass.NONE) {
                    // A pass must outrun the timers that are added behind it.
                    int pages = pass == Pass.FLUSH ? PAGES_FLUSHED_PER_STEP : PAGES_SWEPT_PER_STEP;
                    examine(pages + 2 * (waiting.pages.size() - waitingAfterStep));
                }
                waitingAfterStep = waiting.pages.size();
            } while (earliest <= now);
        }
    }

    /** Shows every timer, some perhaps twice and some that have been filed. */
    void forEach(Consumer<LoopTimer> action) {
        kept.forEach(action);
        waiting.forEach(action);
    }

    void clear() {
        waiting.pages.clear();
        kept.pages.clear();
        endPass();
    }

    /** Counts the timers, to within two pages. */
    private long size() {
        return (long) PAGE_SIZE * (waiting.pages.size() + kept.pages.size());
    }

    private long horizon() {
        if (horizon == NEVER) {
            horizon = Deadlines.after(clock.now(), 2 * lead());
        }
        return horizon;
    }

    private long lead() {
        return LEAD_NANOS + size() * LEAD_NANOS_PER_TIMER;
    }

    private long flushTime() {
        return Deadlines.after(earliest, -lead());
    }

    private void choosePass(long now) {
        // Timeouts are often cancelled oldest first, and then whole pages can go without a sweep.
        for (int left = Math.min(PAGES_DROPPED_PER_STEP, waiting.pages.size() - 1);
                left > 0 && waiting.pages.getFirst().hasEnded();
                left--) {
            waiting.pages.removeFirst();
        }
        if (flushTime() <= now) {
            pass = Pass.FLUSH;
        } else if (anyCancelled && needsSweep(now)) {
            pass = Pass.SWEEP;
            anyCancelled = false;
            sweptAt = now;
            earliestKept = NEVER;
        }
    }

    /** The number of pending timers is in the callers' cache lines, so it is read only now and then. */
    private boolean needsSweep(long now) {
        if (size() >= 2 * sizeAfterPass + MANY) {
            return true;
        }
        if (now < nextSweepCheck) {
            return false;
        }
        nextSweepCheck = now + WakeupGate.CLEANUP_NANOS;
        return now >= sweptAt + size() * REST_NANOS_PER_TIMER || pending.get() < size() / 2;
    }

    /** A page goes only when it is done. If an allocation fails, all of it is examined again. */
    private void examine(int pages) {
        for (int done = 0; done < Math.max(1, pages) && !waiting.pages.isEmpty(); done++) {
            Page page = waiting.pages.getFirst();
            long least = earliestKept;
            for (int at = 0; at < page.size; at++) {
                LoopTimer timer = page.timers[at];
                long due = timer.due();
                if (due >= EARLIEST && !timer.isQueued()) {
                    if (pass == Pass.FLUSH) {
                        file.accept(timer);
                    } else {
                        kept.add(timer);
                        least = Math.min(least, due);
                    }
                }
            }
            earliestKept = least;
            waiting.pages.removeFirst();
        }
        if (waiting.pages.isEmpty()) {
            endPass();
        }
    }

    private void endPass() {
        Pages empty = waiting;
        waiting = kept;
        kept = empty;
        pass = Pass.NONE;
        sizeAfterPass = size();
        holding = sizeAfterPass > 0;
        earliest = holding ? earliestKept : NEVER;
    }

    private static final class Page {
        final LoopTimer[] timers = new LoopTimer[PAGE_SIZE];
        int size;

        boolean hasEnded() {
            int at = size - 1;
            while (at >= 0 && timers[at].due() < EARLIEST) {
                at--;
            }
            return at < 0;
        }
    }

    /** A list of timers in pages. Pages are not reused, because a store into a young object is the cheapest. */
    private static final class Pages {
        @SuppressWarnings("JdkObsolete") // An ArrayDeque that fails to grow loses its elements.
        final Deque<Page> pages = new LinkedList<>();

        void add(LoopTimer timer) {
            Page last = pages.peekLast();
            if (last == null || last.size == PAGE_SIZE) {
                last = new Page();
                pages.addLast(last);
            }
            last.timers[last.size++] = timer;
        }

        void forEach(Consumer<LoopTimer> action) {
            for (Page page : pages) {
                for (int at = 0; at < page.size; at++) {
                    action.accept(page.timers[at]);
                }
            }
        }
    }
}
