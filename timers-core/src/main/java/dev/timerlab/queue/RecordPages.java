package dev.timerlab.queue;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The storage of a {@link TimerTable}: a deadline, a stamp and a payload for each index. It is in pages, so that growing
 * copies no more than one page, and a page that holds no timer can be given up.
 */
class RecordPages {
    static final int PAGE_SHIFT = 12;
    static final int PAGE_SIZE = 1 << PAGE_SHIFT;

    /** Stands in for the records of a page that is not held. Its stamps are those of ended timers, and stay so. */
    private static final long[] ABSENT = new long[2 * PAGE_SIZE];

    private static final @Nullable Object[] NO_PAYLOADS = {};

    static {
        Arrays.fill(ABSENT, Long.MIN_VALUE);
    }

    private final Spares<long[]> spareRecords = new Spares<>();
    private final Spares<@Nullable Object[]> sparePayloads = new Spares<>();

    private long[][] records = {new long[0]};
    private @Nullable Object[][] payloads = {NO_PAYLOADS};
    // The first pages again, so that a table with no others need not wait for a lookup.
    private long[] firstRecords = records[0];
    private @Nullable Object[] firstPayloads = payloads[0];

    /** For each page that was given up, the stamp that its records start from if it is needed again; otherwise 0. */
    private long[] restartStamps = {0};

    private int capacity;

    /** Every index that has a record is below this. */
    final int capacity() {
        return capacity;
    }

    final long deadline(int index) {
        return page(index)[offset(index)];
    }

    final void setDeadline(int index, long deadline) {
        page(index)[offset(index)] = deadline;
    }

    final long stamp(int index) {
        return page(index)[offset(index) + 1];
    }

    final void setStamp(int index, long stamp) {
        page(index)[offset(index) + 1] = stamp;
    }

    final @Nullable Object storedPayload(int index) {
        return payloadPage(index)[index & (PAGE_SIZE - 1)];
    }

    final void storePayload(int index, @Nullable Object payload) {
        payloadPage(index)[index & (PAGE_SIZE - 1)] = payload;
    }

    final boolean holds(int index) {
        return index < capacity && page(index) != ABSENT;
    }

    /**
     * Doubles the first page until it is whole, and otherwise adds the page of an index. Nothing changes unless every
     * allocation succeeds.
     *
     * @param firstStamp the stamp of a record that has never been used
     */
    final void grow(int index, long firstStamp) {
        int kept = capacity < PAGE_SIZE ? capacity : 0;
        int number = capacity < PAGE_SIZE ? 0 : index >>> PAGE_SHIFT;
        int length = number == 0 ? Math.max(Long.SIZE, 2 * kept) : PAGE_SIZE;
        if (number >= records.length) {
            long[][] more = Arrays.copyOf(records, 2 * number);
            Arrays.fill(more, records.length, more.length, ABSENT);
            payloads = Arrays.copyOf(payloads, more.length);
            restartStamps = Arrays.copyOf(restartStamps, more.length);
            records = more;
        }
        long[] recordPage = number == 0 ? Arrays.copyOf(records[0], 2 * length) : spareRecords.take();
        @Nullable Object[] payloadPage = number == 0 ? Arrays.copyOf(payloads[0], length) : sparePayloads.take();
        recordPage = recordPage == null ? new long[2 * length] : recordPage;
        payloads[number] = payloadPage == null ? new Object[length] : payloadPage;
        records[number] = recordPage;
        Arrays.fill(recordPage, 2 * kept, 2 * length, Math.max(firstStamp, restartStamp(number)));
        firstRecords = records[0];
        firstPayloads = payloads[0];
        capacity = Math.max(capacity, (number << PAGE_SHIFT) + length);
    }

    /**
     * Gives up a page, other than the first, whose timers have all ended. Its highest stamp is remembered, so that no
     * record's generation goes back.
     *
     * @param generationMask the bits of a stamp that are remembered
     */
    final void giveUp(int number, long generationMask) {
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
        while (records[(capacity - 1) >>> PAGE_SHIFT] == ABSENT) {
            capacity -= PAGE_SIZE;
        }
    }

    final void dropSpares() {
        spareRecords.clear();
        sparePayloads.clear();
    }

    private long restartStamp(int number) {
        return Long.MIN_VALUE | restartStamps[number];
    }

    private long[] page(int index) {
        return records.length == 1 ? firstRecords : records[index >>> PAGE_SHIFT];
    }

    private @Nullable Object[] payloadPage(int index) {
        return records.length == 1 ? firstPayloads : payloads[index >>> PAGE_SHIFT];
    }

    private static int offset(int index) {
        return 2 * (index & (PAGE_SIZE - 1));
    }
}
