package dev.timerlab.queue;

/**
 * An exact queue on a heap of four children a node (Johnson, 1975), the structure of libev's and Go's timers. It is
 * half as deep as a {@link BinaryHeap}, so a large one misses the cache less often.
 *
 * <p>Scheduling, moving, cancelling and firing take logarithmic time at worst; the next poll time is exact and takes
 * constant time. A steady state allocates nothing, but growing copies the whole heap. It belongs to one thread.
 *
 * @param <T> the payload's type
 */
public final class FourAryHeap<T> extends IndexedHeap<T> {
    /** Creates an empty heap. */
    public FourAryHeap() {
        this(0);
    }

    /**
     * Creates an empty heap with room for a number of timers.
     *
     * @param initialCapacity the number of timers to make room for
     */
    public FourAryHeap(int initialCapacity) {
        super(initialCapacity, 2);
    }
}
