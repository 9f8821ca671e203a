package dev.timerlab.queue;

import java.util.Arrays;

/**
 * The storage for unsorted lists of entries. A bucket is a ring of chunks, all of them full but the last.
 *
 * <p>A bucket is passed around as one long: the number of its last chunk above its size, or {@link #EMPTY}. Chunks are
 * linked by number, since storing a reference would cost a write barrier.
 */
final class Buckets {
    static final long EMPTY = 0;

    /** The entries in a chunk. */
    static final int CHUNK = 32;

    /** Free chunks are given up once there are this many more of them than chunks in use. */
    private static final int KEPT = 256;

    private static final int END = -1;
    private static final long[] GIVEN_UP = {};

    private final Spares<long[]> spares = new Spares<>();

    /** Each chunk holds deadlines and tags, in turn. */
    private long[][] chunks = {};
    /** For each chunk, the next in its ring or in its stack. */
    private int[] next = {};

    // The tops of two stacks: chunks that are free, and numbers whose chunks were given up.
    private int free = END;
    private int vacant = END;

    private int numbered;
    private int freeCount;
    private int usedCount;

    static int size(long bucket) {
        return (int) bucket;
    }

    /** Returns the bucket with one more entry. */
    long append(long bucket, long deadline, long tag) {
        int at = 2 * (size(bucket) & (CHUNK - 1));
        long roomy = at == 0 ? extend(bucket) : bucket;
        long[] chunk = chunks[lastChunk(roomy)];
        chunk[at + 1] = tag;
        chunk[at] = deadline;
        return roomy + 1;
    }

    /** Moves the entries of a bucket, which is not empty, to the slots of a wheel on some level, and returns the fullest. */
    int spread(long bucket, Wheel wheel, int level) {
        long[] targets = wheel.buckets;
        int part = level >= Wheel.SEQUENCE_LEVELS ? 0 : 1;
        int shift = Wheel.shift(level);
        long filled = 0;
        int chunk = lastChunk(bucket);
        for (int left = size(bucket); left > 0; left -= CHUNK) {
            chunk = next[chunk];
            long[] entries = chunks[chunk];
            for (int at = 0, end = 2 * Math.min(left, CHUNK); at < end; at += 2) {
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

    /** Returns the slot on some level of one of a bucket's entries. */
    int slotOfAny(long bucket, int level) {
        long[] last = chunks[lastChunk(bucket)];
        return Wheel.slotOf(level, last[0], last[1]);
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
        return (long) cut << Integer.SIZE | ((long) count * CHUNK);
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

    private static int lastChunk(long bucket) {
        return (int) (bucket >>> Integer.SIZE);
    }

    /** Adds an empty chunk to a bucket whose chunks are full. */
    private long extend(long bucket) {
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
        return (long) chunk << Integer.SIZE | size(bucket);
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
