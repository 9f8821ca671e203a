package dev.timerlab.loop;

import static dev.timerlab.loop.LoopTimer.EARLIEST;

import dev.timerlab.Deadlines;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Delays the filing of distant timers in a large queue, because most timeouts are cancelled young. One that is cancelled
 * here costs neither a message to the loop nor an operation on the queue.
 *
 * <p>It is a first-in, first-out line of pages. A page leaves when it has waited long enough, or when the rest could not
 * otherwise be filed in small steps before the first is due. Its timers are then dropped or filed. Only if cancels come so fast
 * that the line grows to twice the number of pending timers is it swept, and the survivors then begin a new wait.
 *
 * <p>Timers with one deadline must reach the queue in the order in which they were set. So while a timer waits here, every
 * later one that could have the same deadline goes behind it.
 *
 * <p>The queue's monitor guards this class. If an allocation fails, no timer is lost.
 */
final class Nursery {
    private static final int PAGE_SIZE = 256;

    /** A page waits this long, and longer for each pending timer. Together they bound how long a cancelled timer is held. */
    private static final long STAY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private static final long STAY_NANOS_PER_TIMER = 650;

    /** The time that is allowed for filing a page, which is several times what that takes. */
    private static final long PAGE_NANOS = 300 * PAGE_SIZE;

    /** A step that comes late makes up for at most this many pages, unless a deadline is near. */
    private static final int MOST_LATE_PAGES = 32;

    /** The entries that are moved on for each one that {@link #addMoved} adds, so that such additions soon end. */
    private static final int ENTRIES_PER_MOVE = 16;

    /** Sweeping this many pages takes about as long as filing one. */
    private static final int PAGES_PER_SWEEP = 4;

    private static final long NEVER = Long.MAX_VALUE;

    /** The entry of a timer that is to go behind the others with this deadline, even if an older entry has filed it. */
    private record Moved(LoopTimer timer, long deadline) {}

    private final PendingCount pending;
    private final Consumer<LoopTimer> file;

    private @Nullable Page oldest;
    private @Nullable Page newest;
    private long pages;
    private long pagesSinceStep;

    /** The page that a sweep is filling with the survivors of those behind it, or null between sweeps. */
    private @Nullable Page sweptTo;

    private long pagesAfterSweep;

    /** The number of pending timers. It is in the callers' cache lines, so the many steps of a sweep do not read it again. */
    private int timers;

    // The deadlines that were added since the line was last empty lie between these two, or else in the newest page.
    private long earliest = NEVER;
    private long latest = EARLIEST;

    private long nextStepTime = NEVER;

    Nursery(PendingCount pending, Consumer<LoopTimer> file) {
        this.pending = pending;
        this.file = file;
    }

    boolean isEmpty() {
        return oldest == null;
    }

    /** Takes a new timer if it is distant, or not before all of those here. A {@link #step} must follow. */
    boolean offer(LoopTimer timer, long deadline, long now) {
        if ((isEmpty() || deadline < earliest)
                && deadline <= Deadlines.after(now, 4 * (STAY_NANOS + pages * PAGE_NANOS))) {
            return false;
        }
        add(timer, deadline, now);
        return true;
    }

    /** Takes a timer that does not come from the inbox, but only if one that is here could have the same deadline. */
    boolean addMoved(LoopTimer timer, long deadline) {
        if (mayTie(deadline)) {
            release(ENTRIES_PER_MOVE);
        }
        if (!mayTie(deadline)) {
            return false;
        }
        add(new Moved(timer, deadline), deadline, Objects.requireNonNull(newest).openedAt);
        return true;
    }

    /** Moves the line on as far as it needs to. The work is in proportion to the time, and the additions, since the last step. */
    void step(long now) {
        if (isEmpty()) {
            return;
        }
        if (sweptTo == null) {
            timers = pending.get();
        }
        long latePages = now > nextStepTime ? Math.min((now - nextStepTime) / PAGE_NANOS, MOST_LATE_PAGES) : 0;
        long allowance = 1 + latePages + 2 * pagesSinceStep;
        pagesSinceStep = 0;
        for (Page page; (page = oldest) != null; allowance--) {
            boolean leaving = leavingTime(page) <= now || (sweptTo == null && page.hasEnded());
            boolean sweeping =
                    sweptTo != null || (pages > 2 * pagesAfterSweep && (pages - 1) * PAGE_SIZE > 2L * timers);
            if (lastChance() <= now || (leaving && allowance > 0)) {
                release(PAGE_SIZE);
            } else if (sweeping && allowance > 0) {
                sweep(now);
            } else {
                // Pages that become ready at about the same time share one wake-up.
                nextStepTime = leaving || sweeping ? now : Deadlines.after(leavingTime(page), STAY_NANOS / 2);
                return;
            }
        }
    }

    /** Returns when {@link #step} must next be called. That is never after the deadline of a timer that is here. */
    long nextStepTime() {
        return nextStepTime;
    }

    /** Shows every timer, some perhaps twice and some that have been filed or have ended. */
    void forEach(Consumer<LoopTimer> action) {
        for (Page page = oldest; page != null; page = page.next) {
            for (int at = page.first; at < page.end; at++) {
                action.accept(page.timer(at));
            }
        }
    }

    void clear() {
        oldest = null;
        newest = null;
        sweptTo = null;
        pages = 0;
        pagesAfterSweep = 0;
        earliest = NEVER;
        latest = EARLIEST;
        nextStepTime = NEVER;
    }

    private boolean mayTie(long deadline) {
        return newest != null && deadline >= earliest && deadline <= Math.max(latest, newest.latest);
    }

    /** Returns the time at which there is just enough left to file every page before the earliest deadline. */
    private long lastChance() {
        return Deadlines.after(earliest, -pages * PAGE_NANOS);
    }

    private long leavingTime(Page page) {
        long aged = Deadlines.after(page.openedAt, STAY_NANOS + timers * STAY_NANOS_PER_TIMER);
        return Math.min(aged, Deadlines.after(lastChance(), -STAY_NANOS));
    }

    private void add(Object entry, long deadline, long now) {
        Page page = newest;
        if (page == null || page.end == PAGE_SIZE) {
            page = openPage(now);
        }
        page.entries[page.end++] = entry;
        page.latest = Math.max(page.latest, deadline);
        if (deadline < earliest) {
            earliest = deadline;
        }
    }

    private Page openPage(long now) {
        Page page = new Page(now);
        if (newest == null) {
            oldest = page;
        } else {
            newest.next = page;
            latest = Math.max(latest, newest.latest);
        }
        newest = page;
        pages++;
        pagesSinceStep++;
        return page;
    }

    /** Drops or files the first entries of the oldest page. */
    private void release(int entries) {
        Page page = Objects.requireNonNull(oldest);
        for (int end = Math.min(page.end, page.first + entries); page.first < end; page.first++) {
            if (page.needsFiling(page.first)) {
                file.accept(page.timer(page.first));
            }
        }
        if (page.first == page.end) {
            oldest = page.next;
            pages--;
            pagesAfterSweep = Math.min(pagesAfterSweep, pages);
            sweptTo = page == sweptTo ? null : sweptTo;
            // A dead page in the old generation would otherwise keep all the later ones alive.
            page.next = null;
            if (isEmpty()) {
                clear();
            }
        }
    }

    /** Begins or continues a sweep, which packs the entries that still matter towards the front, in their order. */
    private void sweep(long now) {
        Page into = sweptTo;
        if (into == null) {
            into = new Page(now);
            into.next = oldest;
            oldest = into;
            pages++;
        }
        Page from;
        for (int done = 0; (from = into.next) != null && done < PAGES_PER_SWEEP; done++) {
            from.packInto(into);
            if (from.end > 0) {
                from.openedAt = now;
                into = from;
            } else {
                into.next = from.next;
                from.next = null;
                newest = from == newest ? into : newest;
                latest = Math.max(latest, from.latest);
                pages--;
            }
        }
        sweptTo = from == null ? null : into;
        pagesAfterSweep = pages;
    }

    /** Pages are never reused, because a store into a young object is the cheapest. */
    private static final class Page {
        final Object[] entries = new Object[PAGE_SIZE];

        long openedAt;

        @Nullable
        Page next;

        int first;
        int end;
        long latest = EARLIEST;

        Page(long openedAt) {
            this.openedAt = openedAt;
        }

        LoopTimer timer(int at) {
            return entries[at] instanceof Moved moved ? moved.timer : (LoopTimer) entries[at];
        }

        boolean needsFiling(int at) {
            LoopTimer timer = timer(at);
            long due = timer.due();
            return due >= EARLIEST
                    && (!timer.isQueued() || (entries[at] instanceof Moved moved && moved.deadline == due));
        }

        /** Moves the entries that still matter to the end of the page before, and those that do not fit to this one's start. */
        void packInto(Page before) {
            int kept = 0;
            for (int at = first; at < end; at++) {
                if (!needsFiling(at)) {
                    continue;
                }
                if (before.end < PAGE_SIZE) {
                    before.entries[before.end++] = entries[at];
                } else {
                    entries[kept++] = entries[at];
                }
            }
            Arrays.fill(entries, kept, end, null);
            first = 0;
            end = kept;
        }

        /** Timeouts are often cancelled in the order in which they were set, so this starts with the newest. */
        boolean hasEnded() {
            int at = end - 1;
            while (at >= first && timer(at).due() < EARLIEST) {
                at--;
            }
            return at < first;
        }
    }
}
