package dev.timerlab.agent.output;

/**
 * A cache of fixed size, with the service and the state of timers that had an event lately. It finds the trace for a timer
 * that does not know its service, and keeps stale cancels out of the summary. A miss loses no event.
 */
final class RecentTimers {
    enum State {
        UNKNOWN,
        PENDING,
        FIRED,
        CANCELLED
    }

    private static final State[] STATES = State.values();

    /** Each entry is a key and then a word with the service and the state, so that it lies in one cache line. */
    private final long[] entries;

    /** The size is a power of two. */
    RecentTimers(int size) {
        entries = new long[2 * size];
    }

    /** Returns the number of a timer's service, or 0 if that is unknown. */
    int serviceOf(long key) {
        return entries[indexOf(key)] == key ? (int) (entries[indexOf(key) + 1] >> Integer.SIZE) : 0;
    }

    State stateOf(int service, long key) {
        return serviceOf(key) == service ? STATES[(int) entries[indexOf(key) + 1]] : State.UNKNOWN;
    }

    @SuppressWarnings("EnumOrdinal") // The ordinals never leave this class.
    void put(int service, long key, State state) {
        entries[indexOf(key)] = key;
        entries[indexOf(key) + 1] = (long) service << Integer.SIZE | state.ordinal();
    }

    /** Keys are serial numbers or hashes, so their last bits are evenly spread. */
    private int indexOf(long key) {
        return (int) (2 * key) & (entries.length - 1);
    }
}
