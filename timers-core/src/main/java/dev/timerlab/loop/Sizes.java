package dev.timerlab.loop;

/**
 * The sizes of a loop's buffers. The algorithm is the same for all of them, and tests shrink them to reach every path with a
 * few timers.
 *
 * @param stripes the groups into which callers are divided, a power of two
 * @param fewestSlots the slots of the inbox's smallest chunk
 * @param mostCopied the most entries that are copied from a full chunk into the next
 * @param largeQueue the number of filed timers from which distant ones wait in the {@link Nursery}
 */
record Sizes(int stripes, int fewestSlots, int mostCopied, int largeQueue) {
    /** It has at least two stripes for each processor, so that few threads that run at one time share one. */
    static final Sizes STRIPED = new Sizes(
            Math.min(64, 4 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors())), 256, 2048, 4096);

    static final Sizes ONE_STRIPE = new Sizes(1, STRIPED.fewestSlots, STRIPED.mostCopied, STRIPED.largeQueue);

    /**
     * The system's clock tells two threads' timers apart by itself, but on a clock that can stand still, their order must
     * come from one shared place. So must the count, if it has to be exact at a limit.
     */
    static Sizes suiting(Clock clock, int limit) {
        return clock instanceof SystemClock && limit == LoopBuilder.MAX_PENDING ? STRIPED : ONE_STRIPE;
    }
}
