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

    private final long[] keys;
    private final int[] services;
    private final byte[] states;

    /** The size is a power of two. */
    RecentTimers(int size) {
        keys = new long[size];
        services = new int[size];
        states = new byte[size];
    }

    /** Returns the number of a timer's service, or 0 if that is unknown. */
    int serviceOf(long key) {
        return keys[indexOf(key)] == key ? services[indexOf(key)] : 0;
    }

    State stateOf(int service, long key) {
        return serviceOf(key) == service ? STATES[states[indexOf(key)]] : State.UNKNOWN;
    }

    @SuppressWarnings("EnumOrdinal") // The ordinals never leave this class.
    void put(int service, long key, State state) {
        int index = indexOf(key);
        keys[index] = key;
        services[index] = service;
        states[index] = (byte) state.ordinal();
    }

    /** Keys are serial numbers or hashes, so their last bits are evenly spread. */
    private int indexOf(long key) {
        return (int) key & (keys.length - 1);
    }
}
