package dev.timerlab.queue;

import static dev.timerlab.queue.RecordPages.PAGE_SHIFT;

import java.util.Arrays;
import java.util.function.LongPredicate;

/**
 * The new ids of the timers that a {@link TimerTable} has moved out of a page. Their owners know only the old ids.
 *
 * <p>Each page has a hash table of its own, so none is long to rebuild. Nothing is removed when a timer ends, because its
 * new id is then as dead as the old one. Such pairs are left out when the page's table is next rebuilt.
 */
final class MovedIds {
    private static final long[] EMPTY = {};

    private final LongPredicate isPending;

    /** For each page, old and new ids in turn, with linear probing. At least one place in a table is vacant. */
    private long[][] tables = {};

    private int places;
    private int nextToTrim;

    MovedIds(LongPredicate isPending) {
        this.isPending = isPending;
    }

    /** Counts the places in all the tables, each of which takes 16 bytes. */
    int places() {
        return places;
    }

    /** Returns the id that replaced this one, or 0. */
    long newId(long oldId) {
        int page = pageOf(oldId);
        long[] table = page < tables.length ? tables[page] : EMPTY;
        return table.length == 0 ? 0 : table[placeOf(table, oldId) + 1];
    }

    /** Adds a pair, for which room has been reserved. */
    void put(long oldId, long newId) {
        put(tables[pageOf(oldId)], oldId, newId);
    }

    /** Makes room for more pairs in a page's table. If that fails, no pending timer's pair is lost. */
    void reserve(int page, int more) {
        if (page >= tables.length) {
            int known = tables.length;
            tables = Arrays.copyOf(tables, page + 1);
            Arrays.fill(tables, known, tables.length, EMPTY);
        }
        rebuild(page, more);
    }

    /** Rebuilds one page's table, in turn, at the size that its pending timers need. There must be a table. */
    void trimNext() {
        do {
            nextToTrim = (nextToTrim + 1) % tables.length;
        } while (tables[nextToTrim].length == 0);
        rebuild(nextToTrim, 0);
    }

    void clear() {
        Arrays.fill(tables, EMPTY);
        places = 0;
    }

    private void rebuild(int page, int more) {
        long[] old = tables[page];
        int pending = 0;
        for (int at = 0; at < old.length; at += 2) {
            pending += holdsPendingTimer(old, at) ? 1 : 0;
        }
        if (pending == 0 && more > 0 && 2 * (more + more / 8) < old.length) {
            // A queue that keeps rising and falling gets here, and need not allocate even if a few more timers move.
            Arrays.fill(old, 0);
            return;
        }
        int length = 2 * (pending + more + (pending + more + 1) / 2);
        long[] table = length == 0 ? EMPTY : new long[length];
        for (int at = 0; pending > 0; at += 2) {
            if (holdsPendingTimer(old, at)) {
                put(table, old[at], old[at + 1]);
                pending--;
            }
        }
        tables[page] = table;
        places += (length - old.length) / 2;
    }

    private boolean holdsPendingTimer(long[] table, int at) {
        return table[at] != 0 && isPending.test(table[at + 1]);
    }

    private static void put(long[] table, long oldId, long newId) {
        int at = placeOf(table, oldId);
        table[at] = oldId;
        table[at + 1] = newId;
    }

    /** Returns where an id is in a table, or else the vacant place where it would go. */
    private static int placeOf(long[] table, long oldId) {
        int at = 2 * (int) Math.multiplyHigh((oldId * 0x9E3779B97F4A7C15L) >>> 1, table.length);
        while (table[at] != oldId && table[at] != 0) {
            at = at + 2 == table.length ? 0 : at + 2;
        }
        return at;
    }

    private static int pageOf(long id) {
        return (int) id >>> PAGE_SHIFT;
    }
}
