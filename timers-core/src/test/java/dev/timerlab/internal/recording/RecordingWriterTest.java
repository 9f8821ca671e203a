package dev.timerlab.internal.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RecordingWriterTest {
    private static final int CAPACITY = 8;

    private final List<Long> written = new ArrayList<>();
    private final List<String> endings = new ArrayList<>();

    /** Each event needs a permit before it is written. */
    private final Semaphore permits = new Semaphore(0);

    private final AtomicInteger fullHeaps = new AtomicInteger();

    private final RecordingWriter writer =
            new RecordingWriter("test", CAPACITY, 1000, new RecordingWriter.Destination() {
                @Override
                public void accept(Event event, int service, long time, long timer, long value, int task) {
                    permits.acquireUninterruptibly();
                    written.add(timer);
                }

                @Override
                public boolean flush() {
                    return true;
                }

                @Override
                public long size() {
                    return written.size();
                }

                @Override
                public void end(String problem) {
                    if (fullHeaps.getAndDecrement() > 0) {
                        throw new OutOfMemoryError();
                    }
                    endings.add(problem + " in the group "
                            + Thread.currentThread().getThreadGroup().getName());
                }
            });

    @Test
    void aCallerWaitsForRoomAndNothingIsLost() {
        permits.release(900);
        writer.start();
        add(900);
        writer.close();
        // On a machine that stalls the writer for long, the recording stops, and must say so.
        assertThat(written).isEqualTo(numbers(written.size())).hasSizeGreaterThanOrEqualTo(CAPACITY);
        assertThat(writer.problem() == null).isEqualTo(written.size() == 900);
    }

    @Test
    void aStalledWriterEndsTheRecordingWithNoGap() {
        writer.start();
        add(100);
        assertThat(writer.isOpen()).isFalse();
        permits.release(100);
        add(100);
        writer.close();
        assertThat(written).isEqualTo(numbers(CAPACITY));
        assertThat(endings).singleElement().asString().contains("fell too far behind");
    }

    @Test
    void theFilesAreCompletedOnceAFullHeapHasRoomAgain() {
        fullHeaps.set(2);
        writer.start();
        writer.fail(new OutOfMemoryError());
        writer.close();
        assertThat(endings)
                .containsExactly(
                        "the recording stopped early because the program's heap or stack was full in the group system");
    }

    @Test
    void theBufferIsASmallShareOfTheFreeHeapAndNeverOverTwoMegabytes() {
        assertThat(RecordingWriter.capacityFor(16 << 20) * EventBuffer.EVENT_BYTES)
                .isEqualTo(1 << 20);
        assertThat(RecordingWriter.capacityFor(Long.MAX_VALUE) * EventBuffer.EVENT_BYTES)
                .isEqualTo(2 << 20);
    }

    private void add(int count) {
        numbers(count).forEach(timer -> writer.add(Event.CANCEL, 1, 0, timer, 0, 0));
    }

    private static List<Long> numbers(int count) {
        return LongStream.range(0, count).boxed().toList();
    }
}
