package dev.timerlab.trace;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RecordedSchedulerTest {
    private TraceRecorder recorder;
    private ScheduledExecutorService scheduler;

    @BeforeEach
    void start(@TempDir Path folder) {
        recorder = TraceRecorder.to(folder.resolve("t.csv"));
        scheduler = recorder.wrap(Executors.newScheduledThreadPool(1));
    }

    @AfterEach
    void stop() {
        scheduler.shutdownNow();
        recorder.close();
    }

    @Test
    void keepsResultsOrderAndCancels() throws Exception {
        assertThat(scheduler.schedule(() -> 42, 1, NANOSECONDS).get()).isEqualTo(42);
        assertThat(scheduler.submit(() -> 7).get()).isEqualTo(7);
        ScheduledFuture<?> soon = scheduler.schedule(() -> {}, 1, HOURS);
        ScheduledFuture<?> never = scheduler.schedule(() -> {}, Long.MAX_VALUE, HOURS);
        assertThat(soon.compareTo(never)).isNegative();
        assertThat(soon.cancel(false)).isTrue();
        assertThat(soon.cancel(false)).isFalse();
        assertThat(soon.isCancelled()).isTrue();
        assertThat(ops()).containsExactly("schedule", "schedule", "schedule", "cancel");
        assertThat(recorder.file()).content().contains("t3," + Long.MAX_VALUE);
    }

    @Test
    void recordsEachRunOfAPeriodicTaskUntilItThrows() throws IOException {
        AtomicInteger runs = new AtomicInteger();
        ScheduledFuture<?> future = scheduler.scheduleAtFixedRate(
                () -> assertThat(runs.incrementAndGet()).isLessThan(3), 0, 1, NANOSECONDS);
        assertThatThrownBy(future::get).hasCauseInstanceOf(AssertionError.class);
        assertThat(ops()).containsExactly("schedule", "schedule", "schedule");
        assertThat(recorder.file()).content().containsSubsequence("fire", "done", "fire", "done", "fire", "throw");
    }

    @Test
    void cancelsWhatAShutdownDropsOrRefuses() throws IOException {
        ScheduledFuture<?> kept = scheduler.schedule(() -> {}, 1, HOURS);
        ScheduledFuture<?> dropped = scheduler.scheduleWithFixedDelay(() -> {}, 1, 1, HOURS);
        scheduler.shutdown();
        assertThatThrownBy(() -> scheduler.schedule(() -> {}, 1, HOURS).get())
                .isInstanceOf(RejectedExecutionException.class);
        assertThat(List.of(kept.isDone(), dropped.isDone())).containsExactly(false, true);
        assertThat(ops()).containsExactly("schedule", "schedule", "cancel", "schedule", "cancel");
    }

    @Test
    void closesAsAContainerWouldCloseTheSchedulerItself() throws Exception {
        ScheduledFuture<?> periodic = scheduler.scheduleAtFixedRate(() -> {}, 1, 1, HOURS);
        ((AutoCloseable) scheduler).close();
        assertThat(periodic.isCancelled() && scheduler.awaitTermination(1, HOURS))
                .isTrue();
        assertThat(ops()).startsWith("schedule");
        assertThat(recorder.file()).content().containsPattern(",cancel,|,clear,");
    }

    @Test
    void printsAsTheSchedulerAndItsFuturesDo() {
        Runnable runnable = () -> {};
        Callable<String> callable = () -> "";
        assertThat(scheduler.schedule(runnable, 1, HOURS).toString()).contains(runnable.toString());
        assertThat(scheduler.schedule(callable, 1, HOURS).toString()).contains(callable.toString());
        assertThat(scheduler.toString()).contains("queued tasks = 2");
    }

    private List<String> ops() throws IOException {
        recorder.close();
        return Files.readAllLines(recorder.file()).stream()
                .skip(1)
                .map(line -> line.split(",", -1)[1])
                .filter(op -> !op.equals("poll"))
                .toList();
    }
}
