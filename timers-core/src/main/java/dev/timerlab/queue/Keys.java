package dev.timerlab.queue;

/**
 * The order in which exact queues fire. A key is two longs: a deadline, and a tag that holds a sequence number above a
 * timer's index. No two keys have the same sequence number, so comparing tags breaks every tie.
 */
final class Keys {
    static final int INDEX_BITS = 27;
    static final int SEQUENCE_BITS = 36;

    private Keys() {}

    static long tag(long sequence, int index) {
        return sequence << INDEX_BITS | index;
    }

    static long sequence(long tag) {
        return tag >>> INDEX_BITS;
    }

    static int index(long tag) {
        return (int) tag & ((1 << INDEX_BITS) - 1);
    }

    /** Returns the bits of a tag that break ties. A queue with a tick leaves ties unordered, and has none. */
    static long tieMask(long tick) {
        return tick == 1 ? -1 : 0;
    }

    /** Tells whether the keys before a position in an array, deadlines and tags in turn, are in firing order. */
    static boolean areInOrder(long[] keys, int end, long tieMask) {
        for (int at = 2; at < end; at += 2) {
            if (precedes(keys[at], keys[at + 1] & tieMask, keys[at - 2], keys[at - 1] & tieMask)) {
                return false;
            }
        }
        return true;
    }

    static boolean precedes(long deadline, long tag, long otherDeadline, long otherTag) {
        return deadline < otherDeadline || (deadline == otherDeadline && tag < otherTag);
    }
}
