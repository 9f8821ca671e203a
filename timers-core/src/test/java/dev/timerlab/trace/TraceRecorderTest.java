package dev.timerlab.trace;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.FullHeap;
import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class TraceRecorderTest {
    @RegisterExtension
    final RecorderLog log = new RecorderLog();

    @TempDir
    Path folder;

    private long now;

    @Test
    void writesWhatChangedTheQueueAndNoPayload() {
        TraceRecorder recorder = TraceRecorder.to(folder.resolve("new/t.csv"));
        TimerQueue<String> queue = wrap(recorder);
        long a = queue.schedule(5000, "secret");
        long b = queue.schedule(3000, "b");
        now = 2000;
        assertThat(queue.reschedule(a, 9000)).isTrue();
        now = 4000;
        assertThat(queue.poll(now)).isEqualTo("b");
        assertThat(queue.cancel(b)).isFalse();
        queue.clear();
        recorder.close();
        assertThat(queue.deadline(queue.schedule(7, "after"))).hasValue(7);
        assertThat(recorder.problem()).isEmpty();
        assertThat(recorder.file()).hasContent("""
                time_ns,op,timer,deadline_ns,timerlab_note,timerlab_event,timerlab_detail
                0,schedule,t%1$s,5000,,,
                0,schedule,t%2$s,3000,,,
                2000,reschedule,t%1$s,9000,,,
                4000,poll,,,,fire-next,
                4000,poll,,,,clear,
                4000,poll,,,end,,
                """.formatted(a, b));
    }

    @Test
    void keepsDelaysWhenTheClockStepsBack() {
        TraceRecorder recorder = TraceRecorder.to(folder.resolve("t.csv"));
        TimerQueue<String> queue = wrap(recorder);
        now = 1000;
        queue.schedule(2000, "a");
        now = 100;
        long b = queue.schedule(150, "b");
        recorder.close();
        assertThat(recorder.file()).content().contains("stepped back", "\n1000,schedule,t" + b + ",1050,");
    }

    @Test
    void notesAClockThatIsNotTheQueues() {
        TraceRecorder recorder = TraceRecorder.to(folder.resolve("t.csv"));
        wrap(recorder).poll(1L << 50);
        recorder.close();
        assertThat(recorder.file()).content().contains("unreliable");
    }

    @Test
    void writesBesideAnEarlierRecording() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv.gz"), "earlier");
        try (TraceRecorder second = TraceRecorder.to(file);
                TraceRecorder third = TraceRecorder.to(file)) {
            assertThat(second.file()).hasFileName("t-2.csv.gz");
            assertThat(third.file()).hasFileName("t-3.csv.gz");
        }
        assertThat(file).hasContent("earlier");
    }

    @Test
    void staysWithinItsSize() throws IOException {
        TraceRecorder recorder = TraceRecorder.to(folder.resolve("t.csv"), 5000);
        fill(wrap(recorder), 10_000);
        recorder.close();
        assertThat(Files.size(recorder.file())).isBetween(4000L, 5000L);
        assertThat(recorder.file()).content().endsWith("size limit,,\n0,poll,,,end,,\n");
        log.assertWarnedOnceBy(recorder);
    }

    @Test
    void flushesOnADaemonThreadWithoutAClose() throws IOException {
        Semaphore daemonFlushes = new Semaphore(0);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                daemonFlushes.release(
                        Thread.currentThread().isDaemon() && toString(US_ASCII).contains("schedule") ? 1 : 0);
            }
        };
        try (TraceRecorder recorder = recorder(bytes)) {
            long id = wrap(recorder).schedule(5, "a");
            daemonFlushes.acquireUninterruptibly();
            assertThat(bytes.toString(US_ASCII)).endsWith("0,schedule,t" + id + ",5,,,\n");
        }
    }

    @Test
    void stopsWithNoGapWhenTheDiskStalls() throws IOException {
        Semaphore flushes = new Semaphore(1);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                flushes.acquireUninterruptibly();
            }
        };
        TraceRecorder recorder = recorder(bytes);
        fill(wrap(recorder), 50_000);
        flushes.release(1_000);
        recorder.close();
        String[] lines = bytes.toString(US_ASCII).split("\n", -1);
        int rows = lines.length - 4;
        assertThat(lines[rows]).matches("0,schedule,t-?\\d+," + rows + ",,,");
        assertThat(lines[rows + 1]).contains(recorder.problem().orElseThrow()).contains("fell too far behind");
        log.assertWarnedOnceBy(recorder);
    }

    @Test
    void leavesTheQueueWorkingWhenTheDiskFills() throws IOException {
        TraceRecorder recorder = recorder(new OutputStream() {
            private int room = 100;

            @Override
            public void write(int b) throws IOException {
                if (room-- <= 0) {
                    throw new IOException("No space left on device");
                }
            }
        });
        TimerQueue<String> queue = wrap(recorder);
        fill(queue, 100);
        recorder.close();
        assertThat(queue.expire(100, payload -> {})).isEqualTo(100);
        assertThat(recorder.problem().orElseThrow()).contains("No space left");
        log.assertWarnedOnceBy(recorder);
    }

    @Test
    void leavesTheQueueWorkingWhenTheFileCannotBeOpened() {
        TraceRecorder recorder = TraceRecorder.to(folder);
        try (recorder) {
            fill(wrap(recorder), 100);
            assertThat(recorder.problem()).isPresent();
        }
        log.assertWarnedOnceBy(recorder);
    }

    @Test
    void aWriterThatCannotStartIsOnlyAProblem() throws IOException {
        Recording recording = new Recording("stream", new ByteArrayOutputStream(), TraceRecorder.DEFAULT_MAX_BYTES, 1);
        recording.abandon(new OutOfMemoryError("unable to create native thread"));
        TraceRecorder recorder = new TraceRecorder(folder, recording);
        try (recorder) {
            fill(wrap(recorder), 100);
            assertThat(recorder.problem().orElseThrow()).contains("stopped early");
        }
        log.assertWarnedOnceBy(recorder);
    }

    @Test
    void aFullHeapDoesNotStopTheProgram() throws Exception {
        assertThat(FullHeap.run(Child.class, folder.resolve("t.csv").toString()))
                .containsPattern("pending 0; (no problem|the recording stopped early)");
    }

    static final class Child {
        private Child() {}

        public static void main(String[] args) {
            TraceRecorder recorder = TraceRecorder.to(Path.of(args[0]));
            TimerQueue<String> queue = recorder.wrap(TimerQueues.create(), () -> 0);
            for (int i = 0; i < 10_000; i++) {
                queue.cancel(queue.schedule(1, "x"));
                if (i == 1) {
                    FullHeap.fill();
                }
            }
            FullHeap.free();
            recorder.close();
            System.out.println(
                    "pending " + queue.size() + "; " + recorder.problem().orElse("no problem"));
        }
    }

    @Test
    void refusesAQueueWithTimersAndASecondQueue() {
        try (TraceRecorder recorder = TraceRecorder.to(folder.resolve("t.csv"))) {
            TimerQueue<String> used = TimerQueues.create();
            fill(used, 1);
            assertThatThrownBy(() -> recorder.wrap(used, () -> 0)).hasMessageContaining("empty");
            wrap(recorder);
            assertThatThrownBy(() -> wrap(recorder)).hasMessageContaining("one queue");
        }
    }

    private TimerQueue<String> wrap(TraceRecorder recorder) {
        return recorder.wrap(TimerQueues.create(), () -> now);
    }

    private TraceRecorder recorder(OutputStream bytes) {
        Recording recording = new Recording("stream", bytes, TraceRecorder.DEFAULT_MAX_BYTES, 4096);
        recording.start();
        return new TraceRecorder(folder, recording);
    }

    private static void fill(TimerQueue<String> queue, int timers) {
        IntStream.rangeClosed(1, timers).forEach(deadline -> queue.schedule(deadline, "x"));
        assertThat(queue.size()).isEqualTo(timers);
    }
}
