package dev.timerlab.queue;

/**
 * An exact queue on a binary heap (Williams, 1964), the structure of the JDK's and Netty's schedulers.
 *
 * <p>Scheduling, moving, cancelling and firing take logarithmic time at worst; the next poll time is exact and takes
 * constant time. A steady state allocates nothing, but growing copies the whole heap. It belongs to one thread.
 *
 * @param <T> the payload's type
 */
public final class BinaryHeap<T> extends IndexedHeap<T> {
    /** Creates an empty heap. */
    public BinaryHeap() {
        this(0);
    }

    /**
     * Creates an empty heap with room for a number of timers.
     *
     * @param initialCapacity the number of timers to make room for
     */
    public BinaryHeap(int initialCapacity) {
        super(initialCapacity, 1);
    }
}
