package dev.timerlab.queue;

import static dev.timerlab.queue.Buckets.CHUNK;
import static dev.timerlab.queue.Wheel.SEQUENCE_LEVELS;
import static dev.timerlab.queue.Wheel.TOP_LEVEL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BucketsTest {
    private final Buckets storage = new Buckets(Keys.tieMask(1));

    @ParameterizedTest
    @ValueSource(ints = {1, CHUNK, CHUNK + 1, 5 * CHUNK})
    void aBucketKeepsItsEntriesOldestFirst(int count) {
        List<Entry> entries = Entry.numbered(LongStream.range(0, count).map(i -> -i));
        long bucket = bucketOf(entries);
        assertThat(Buckets.size(bucket)).isEqualTo(count);
        assertThat(contents(bucket)).isEqualTo(entries);
    }

    @Test
    void aWheelDetachesABucketInPiecesOfTwoChunks() {
        List<Entry> entries = Entry.numbered(LongStream.range(0, 4 * CHUNK));
        Wheel wheel = new Wheel();
        entries.forEach(entry -> wheel.add(storage, 5, entry.deadline(), entry.tag()));
        assertThat(contents(wheel.detachPiece(storage, 5))).isEqualTo(entries.subList(0, 2 * CHUNK));
        assertThat(wheel.occupied).isEqualTo(1L << 5);
        assertThat(contents(wheel.detachPiece(storage, 5))).isEqualTo(entries.subList(2 * CHUNK, 4 * CHUNK));
        assertThat(wheel.occupied).isZero();
    }

    @Test
    void spreadingFilesEachEntryByItsDigitAndNamesTheFirstOfTheFullestSlots() {
        List<Entry> entries = Entry.numbered(LongStream.of(9, 3, 63, 9, 63));
        Wheel wheel = wheelOn(SEQUENCE_LEVELS);
        assertThat(storage.spread(bucketOf(entries), wheel)).isEqualTo(9);
        assertThat(wheel.occupied).isEqualTo(1L << 3 | 1L << 9 | 1L << 63);
        assertThat(contents(wheel.buckets[9])).containsExactly(entries.get(0), entries.get(3));
    }

    @Test
    void equalDeadlinesAreSpreadBySequenceNumber() {
        long bucket = bucketOf(Entry.numbered(LongStream.generate(() -> 7).limit(100)));
        assertThat(storage.levelOfSpread(bucket, TOP_LEVEL)).isEqualTo(1);
        Wheel wheel = wheelOn(1);
        storage.spread(bucket, wheel);
        assertThat(List.of(wheel.size(0), wheel.size(1))).containsExactly(64, 36);
    }

    @Test
    void oneEntryAnywhereInABucketDecidesTheLevelOfItsSpread() {
        for (int position = 0; position < 70; position++) {
            long odd = position;
            long bucket = bucketOf(Entry.numbered(LongStream.range(0, 70).map(i -> i == odd ? 1 << 12 : i)));
            assertThat(storage.levelOfSpread(bucket, TOP_LEVEL)).isEqualTo(SEQUENCE_LEVELS + 2);
            storage.free(bucket);
        }
    }

    @Test
    void theLevelOfASpreadIgnoresWhatAChunkHeldBefore() {
        storage.free(bucketOf(Entry.numbered(LongStream.generate(() -> -1).limit(2 * CHUNK))));
        long bucket = bucketOf(Entry.numbered(LongStream.range(0, CHUNK + 1)));
        assertThat(storage.levelOfSpread(bucket, TOP_LEVEL)).isEqualTo(SEQUENCE_LEVELS + 1);
    }

    @Test
    void spreadingFreesTheChunksThatItEmpties() {
        storage.spread(fill(storage, 3), wheelOn(SEQUENCE_LEVELS));
        fill(storage, 3);
        assertThat(chunksHeld()).isEqualTo(6);
    }

    @Test
    void freeChunksAreKeptUpTo128MoreThanAreInUse() {
        long lasting = fill(storage, 10);
        for (int round = 0; round < 2; round++) {
            storage.free(fill(storage, 400));
            assertThat(chunksHeld()).isEqualTo(10 + 10 + 128);
        }
        storage.free(lasting);
        assertThat(chunksHeld()).isEqualTo(128);
    }

    @Test
    void chunksThatWereGivenUpComeBackWithoutAllocating() {
        assertThat(Memory.allocatedBy(() -> storage, same -> same.free(fill(same, 400))))
                .isZero();
    }

    @Test
    void growingAllocatesLittleMoreThanTheChunks() {
        assertThat(Memory.allocatedBy(() -> new Buckets(-1), fresh -> fill(fresh, 2000)))
                .isLessThan(2000 * 18 * CHUNK + 20_000);
    }

    @Test
    void oneEntryAnywhereInABucketPutsItOutOfOrder() {
        assertThat(storage.isInOrder(bucketOf(Entry.numbered(LongStream.range(0, 3 * CHUNK)))))
                .isTrue();
        for (int position = 1; position < 3 * CHUNK; position++) {
            long odd = position;
            Batch entries =
                    Entry.batchOf(Entry.numbered(LongStream.range(0, 3 * CHUNK).map(i -> i == odd ? i - 2 : i)));
            assertThat(storage.isInOrder(bucketOf(Entry.in(entries)))).isFalse();
            assertThat(storage.isInOrder(storage.appendAll(Buckets.EMPTY, entries.keys(), entries.size())))
                    .isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void theOrderOfTiesMattersOnlyWithoutATick(long tick) {
        Buckets ticked = new Buckets(Keys.tieMask(tick));
        long bucket = ticked.append(ticked.append(Buckets.EMPTY, 7, Keys.tag(1, 0)), 7, Keys.tag(0, 0));
        assertThat(ticked.isInOrder(bucket)).isEqualTo(tick > 1);
    }

    private static Wheel wheelOn(int level) {
        Wheel wheel = new Wheel();
        wheel.level = level;
        return wheel;
    }

    private long chunksHeld() {
        return Memory.held(storage, long[].class).stream()
                .filter(chunk -> chunk.length > 0)
                .count();
    }

    private static long fill(Buckets storage, int chunks) {
        long bucket = Buckets.EMPTY;
        for (int i = 0; i < chunks * CHUNK; i++) {
            bucket = storage.append(bucket, 0, i);
        }
        return bucket;
    }

    private long bucketOf(List<Entry> entries) {
        long bucket = Buckets.EMPTY;
        for (Entry entry : entries) {
            bucket = storage.append(bucket, entry.deadline(), entry.tag());
        }
        return bucket;
    }

    private List<Entry> contents(long bucket) {
        Batch batch = new Batch();
        storage.copy(bucket, batch);
        return Entry.in(batch);
    }
}
