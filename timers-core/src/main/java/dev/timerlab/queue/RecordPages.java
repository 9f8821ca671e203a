package dev.timerlab.queue;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The storage of a {@link TimerTable}: a deadline, a stamp and a payload for each index. It is a stack of pages, so that
 * growing and shrinking take one page at a time. One flat array would be a little faster, but would pause to grow.
 */
class RecordPages {
    static final int PAGE_SHIFT = 12;
    static final int PAGE_SIZE = 1 << PAGE_SHIFT;

    /** Stands in for the records of a page beyond the capacity. Its stamps are those of ended timers, and stay so. */
    private static final long[] ABSENT = new long[2 * PAGE_SIZE];

    private static final @Nullable Object[] NO_PAYLOADS = {};

    static {
        Arrays.fill(ABSENT, Long.MIN_VALUE);
    }

    private final Spares<long[]> spareRecords = new Spares<>();
    private final Spares<@Nullable Object[]> sparePayloads = new Spares<>();

    private long[][] records = {new long[0]};
    private @Nullable Object[][] payloads = {NO_PAYLOADS};

    /** For each page that was removed, the stamp that its records start from if it is needed again; otherwise 0. */
    private long[] restartStamps = {0};

    private int capacity;

    /** The indices below this have records. One that had a record before may still be read, as an ended timer. */
    final int capacity() {
        return capacity;
    }

    final long deadline(int index) {
        return records[index >>> PAGE_SHIFT][offset(index)];
    }

    final long stamp(int index) {
        return records[index >>> PAGE_SHIFT][offset(index) + 1];
    }

    final void setStamp(int index, long stamp) {
        records[index >>> PAGE_SHIFT][offset(index) + 1] = stamp;
    }

    final void setRecord(int index, long deadline, long stamp) {
        long[] page = records[index >>> PAGE_SHIFT];
        page[offset(index) + 1] = stamp;
        page[offset(index)] = deadline;
    }

    final @Nullable Object storedPayload(int index) {
        return payloads[index >>> PAGE_SHIFT][index & (PAGE_SIZE - 1)];
    }

    final void storePayload(int index, @Nullable Object payload) {
        payloads[index >>> PAGE_SHIFT][index & (PAGE_SIZE - 1)] = payload;
    }

    /** Returns the capacity that {@link #grow} will give. */
    final int nextCapacity() {
        return capacity < PAGE_SIZE ? Math.max(Long.SIZE, 2 * capacity) : capacity + PAGE_SIZE;
    }

    /**
     * Doubles the first page until it is whole, and then adds a page. Nothing changes unless every allocation succeeds.
     *
     * @param firstStamp the stamp of a record that has never been used
     */
    final void grow(long firstStamp) {
        int number = capacity >>> PAGE_SHIFT;
        int kept = capacity & (PAGE_SIZE - 1);
        int length = Math.min(PAGE_SIZE, nextCapacity());
        if (number == records.length) {
            long[][] more = Arrays.copyOf(records, 2 * number);
            Arrays.fill(more, number, more.length, ABSENT);
            payloads = Arrays.copyOf(payloads, more.length);
            restartStamps = Arrays.copyOf(restartStamps, more.length);
            records = more;
        }
        long[] recordPage = number == 0 ? Arrays.copyOf(records[0], 2 * length) : spareRecords.take();
        @Nullable Object[] payloadPage = number == 0 ? Arrays.copyOf(payloads[0], length) : sparePayloads.take();
        recordPage = recordPage == null ? new long[2 * length] : recordPage;
        payloads[number] = payloadPage == null ? new Object[length] : payloadPage;
        records[number] = recordPage;
        Arrays.fill(recordPage, 2 * kept, 2 * length, Math.max(firstStamp, Long.MIN_VALUE | restartStamps[number]));
        capacity = nextCapacity();
    }

    /**
     * Removes the last of several pages, whose timers have all ended. Its highest stamp is remembered, so that no record's
     * generation goes back.
     *
     * @param generationMask the bits of a stamp that are remembered
     */
    final void removeLastPage(long generationMask) {
        capacity -= PAGE_SIZE;
        int number = capacity >>> PAGE_SHIFT;
        long[] page = records[number];
        long highest = Long.MIN_VALUE;
        for (int at = 1; at < page.length; at += 2) {
            highest = Math.max(highest, page[at]);
        }
        restartStamps[number] = highest & generationMask;
        spareRecords.put(page);
        sparePayloads.put(payloads[number]);
        records[number] = ABSENT;
        payloads[number] = NO_PAYLOADS;
    }

    final void dropSpares() {
        spareRecords.clear();
        sparePayloads.clear();
    }

    private static int offset(int index) {
        return 2 * (index & (PAGE_SIZE - 1));
    }
}
