package dev.timerlab.queue;

import java.util.Arrays;

/**
 * The storage for lists of entries. A bucket is a ring of chunks, all of them full but the last.
 *
 * <p>A bucket is passed around as one long: the number of its last chunk, a flag and its size, or {@link #EMPTY}. Chunks
 * are linked by number, since storing a reference would cost a write barrier.
 */
final class Buckets {
    static final long EMPTY = 0;

    /** The entries in a chunk. */
    static final int CHUNK = 64;

    /** Free chunks are given up once there are this many more of them than chunks in use. */
    private static final int KEPT = 128;

    /** Set if the entries up to the first of the last chunk are out of order. Each chunk is checked as it is left. */
    private static final long OUT_OF_ORDER = 1L << Integer.SIZE;

    private static final int CHUNK_SHIFT = Integer.SIZE + 1;
    private static final int END = -1;
    private static final long[] GIVEN_UP = {};
    private static final long[][] NO_CHUNKS = {};
    private static final int[] NO_LINKS = {};

    private final Spares<long[]> spares = new Spares<>();
    private final long tieMask;

    /** Each chunk holds deadlines and tags, in turn. */
    private long[][] chunks = NO_CHUNKS;
    /** For each chunk, the next in its ring or in its stack. */
    private int[] next = NO_LINKS;

    // The tops of two stacks: chunks that are free, and numbers whose chunks were given up.
    private int free = END;
    private int vacant = END;

    private int numbered;
    private int freeCount;
    private int usedCount;

    Buckets(long tieMask) {
        this.tieMask = tieMask;
    }

    static int size(long bucket) {
        return (int) bucket;
    }

    /** Tells whether a bucket was filled in firing order, leaving aside its last chunk. */
    static boolean mayBeInOrder(long bucket) {
        return (bucket & OUT_OF_ORDER) == 0;
    }

    /** Returns the bucket with one more entry. */
    long append(long bucket, long deadline, long tag) {
        int at = 2 * (size(bucket) & (CHUNK - 1));
        long roomy = at == 0 ? extend(bucket, deadline, tag) : bucket;
        long[] chunk = chunks[lastChunk(roomy)];
        chunk[at + 1] = tag;
        chunk[at] = deadline;
        return roomy + 1;
    }

    /** Returns the bucket with the first entries of an array appended. */
    long appendAll(long bucket, long[] entries, int count) {
        long longer = bucket;
        for (int done = 0; done < count; ) {
            int used = size(longer) & (CHUNK - 1);
            int part = Math.min(count - done, CHUNK - used);
            longer = used == 0 ? extend(longer, entries[2 * done], entries[2 * done + 1]) : longer;
            System.arraycopy(entries, 2 * done, chunks[lastChunk(longer)], 2 * used, 2 * part);
            longer += part;
            done += part;
        }
        return longer;
    }

    /** Moves the entries of a bucket, which is not empty, to the slots of a wheel, and returns the fullest. */
    int spread(long bucket, Wheel wheel) {
        long[] targets = wheel.buckets;
        int part = wheel.level >= Wheel.SEQUENCE_LEVELS ? 0 : 1;
        int shift = Wheel.shift(wheel.level);
        long filled = 0;
        int chunk = lastChunk(bucket);
        for (int left = size(bucket); left > 0; left -= CHUNK) {
            chunk = next[chunk];
            long[] entries = chunks[chunk];
            int count = Math.min(left, CHUNK);
            if (mayBeInOrder(bucket) && Wheel.shareSlot(wheel.level, entries, count)) {
                int slot = Wheel.digit(entries[part], shift);
                targets[slot] = appendAll(targets[slot], entries, count);
                filled |= 1L << slot;
                continue;
            }
            for (int at = 0; at < 2 * count; at += 2) {
                int slot = Wheel.digit(entries[at + part], shift);
                targets[slot] = append(targets[slot], entries[at], entries[at + 1]);
                filled |= 1L << slot;
            }
        }
        wheel.occupied |= filled;
        free(bucket);
        return wheel.fullestOf(filled);
    }

    /** Returns the highest level on which the keys of a bucket differ, given a level above which they do not. */
    int levelOfSpread(long bucket, int limit) {
        int chunk = lastChunk(bucket);
        long[] last = chunks[chunk];
        long deadlineBits = 0;
        long tagBits = 0;
        for (int left = size(bucket); left > 0 && Wheel.levelOf(deadlineBits, tagBits) < limit; left -= CHUNK) {
            chunk = next[chunk];
            long[] entries = chunks[chunk];
            for (int at = 0, end = 2 * Math.min(left, CHUNK); at < end; at += 2) {
                deadlineBits |= entries[at] ^ last[0];
                tagBits |= entries[at + 1] ^ last[1];
            }
        }
        return Wheel.levelOf(deadlineBits, tagBits);
    }

    /** Tells whether the entries of a bucket, which is not empty, were added in firing order. */
    boolean isInOrder(long bucket) {
        int inLastChunk = ((size(bucket) - 1) & (CHUNK - 1)) + 1;
        return mayBeInOrder(bucket) && Keys.areInOrder(chunks[lastChunk(bucket)], 2 * inLastChunk, tieMask);
    }

    /** Returns the chunk that begins with the deadline and the tag of a bucket's oldest entry. */
    long[] firstChunk(long bucket) {
        return chunks[next[lastChunk(bucket)]];
    }

    /** Cuts the first few chunks off a bucket that has more, and returns them. Their entries must be subtracted from it. */
    long cutFirst(long bucket, int count) {
        int last = lastChunk(bucket);
        int cut = last;
        for (int i = 0; i < count; i++) {
            cut = next[cut];
        }
        int first = next[last];
        next[last] = next[cut];
        next[cut] = first;
        return (long) cut << CHUNK_SHIFT | ((long) count * CHUNK);
    }

    /** Appends the entries of a bucket, which is not empty, to a batch, oldest first. */
    void copy(long bucket, Batch batch) {
        int chunk = lastChunk(bucket);
        for (int left = size(bucket); left > 0; left -= CHUNK) {
            chunk = next[chunk];
            batch.addAll(chunks[chunk], Math.min(left, CHUNK));
        }
    }

    /** Frees the chunks of a bucket, which is not empty. */
    void free(long bucket) {
        int last = lastChunk(bucket);
        int first = next[last];
        next[last] = free;
        free = first;
        int count = (size(bucket) + CHUNK - 1) / CHUNK;
        freeCount += count;
        usedCount -= count;
        while (freeCount > usedCount + KEPT) {
            giveUpChunk();
        }
    }

    /** Gives up every chunk, and with them every bucket. */
    void clear() {
        spares.clear();
        chunks = NO_CHUNKS;
        next = NO_LINKS;
        free = END;
        vacant = END;
        numbered = 0;
        freeCount = 0;
        usedCount = 0;
    }

    private static int lastChunk(long bucket) {
        return (int) (bucket >>> CHUNK_SHIFT);
    }

    /** Adds an empty chunk to a bucket whose chunks are full, for an entry with this key. */
    private long extend(long bucket, long deadline, long tag) {
        boolean inOrder = bucket == EMPTY || (isInOrder(bucket) && !precedesLast(bucket, deadline, tag));
        int chunk = free;
        if (chunk == END) {
            chunk = newChunk();
        } else {
            free = next[chunk];
            freeCount--;
        }
        usedCount++;
        int last = bucket == EMPTY ? chunk : lastChunk(bucket);
        next[chunk] = next[last];
        next[last] = chunk;
        return (long) chunk << CHUNK_SHIFT | (inOrder ? 0 : OUT_OF_ORDER) | size(bucket);
    }

    private boolean precedesLast(long full, long deadline, long tag) {
        long[] last = chunks[lastChunk(full)];
        return Keys.precedes(deadline, tag & tieMask, last[2 * CHUNK - 2], last[2 * CHUNK - 1] & tieMask);
    }

    private int newChunk() {
        int chunk = vacant;
        if (chunk != END) {
            vacant = next[chunk];
        } else {
            if (numbered == chunks.length) {
                next = Arrays.copyOf(next, numbered + numbered / 2 + CHUNK);
                chunks = Arrays.copyOf(chunks, next.length);
            }
            chunk = numbered++;
        }
        long[] spare = spares.take();
        chunks[chunk] = spare == null ? new long[2 * CHUNK] : spare;
        return chunk;
    }

    private void giveUpChunk() {
        int chunk = free;
        free = next[chunk];
        freeCount--;
        spares.put(chunks[chunk]);
        chunks[chunk] = GIVEN_UP;
        next[chunk] = vacant;
        vacant = chunk;
    }
}
