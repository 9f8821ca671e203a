package dev.timerlab.queue;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** An entry of a {@link RadixWheel} as a value, ordered as it fires. */
record Entry(long deadline, long tag) implements Comparable<Entry> {
    private static final Comparator<Entry> ORDER =
            Comparator.comparingLong(Entry::deadline).thenComparingLong(Entry::tag);

    /** Makes an entry for each deadline, with sequence numbers from 0. */
    static List<Entry> numbered(LongStream deadlines) {
        long[] all = deadlines.toArray();
        return IntStream.range(0, all.length)
                .mapToObj(i -> new Entry(all[i], Keys.tag(i, i)))
                .toList();
    }

    static List<Entry> in(Batch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(i -> new Entry(batch.deadline(i), batch.tag(i)))
                .toList();
    }

    static List<Entry> in(Front front) {
        return IntStream.range(0, front.size())
                .mapToObj(i -> new Entry(front.keys[front.head + 2 * i], front.keys[front.head + 2 * i + 1]))
                .toList();
    }

    static Batch batchOf(List<Entry> entries) {
        Batch batch = new Batch();
        entries.forEach(entry -> batch.add(entry.deadline, entry.tag));
        return batch;
    }

    @Override
    public int compareTo(Entry other) {
        return ORDER.compare(this, other);
    }
}
