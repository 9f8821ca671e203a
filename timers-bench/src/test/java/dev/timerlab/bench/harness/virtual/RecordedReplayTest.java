package dev.timerlab.bench.harness.virtual;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.trace.TraceReader;
import dev.timerlab.trace.TraceRecorder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The replay of a recording gives the counts of the live run. */
class RecordedReplayTest {
    private static final long[] ORIGINS = {0, Long.MIN_VALUE, -5_000_000, Long.MAX_VALUE - 50_000_000};

    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    private long now;
    private long fired;

    @ParameterizedTest
    @MethodSource("dev.timerlab.TimerQueues#names")
    void holdsForLatePollsPastDeadlinesDrainsAndAClockThatStepsBack(String name) {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            now = ORIGINS[seed % ORIGINS.length];
            fired = 0;
            TraceRecorder recorder = TraceRecorder.to(folder.resolve(seed % 2 == 0 ? "t.csv" : "t.csv.gz"));
            TimerQueue<String> queue = recorder.wrap(TimerQueues.create(name), () -> now);
            List<Long> ids = new ArrayList<>(List.of(queue.schedule(now, "first")));
            for (int step = 0; step < 500; step++) {
                act(queue, ids, random, seed % 3 == 0);
            }
            recorder.close();
            assertThat(replay(recorder.file()))
                    .as("seed %d", seed)
                    .extracting(ReplayCounts::fired, ReplayCounts::pending, ReplayCounts::cancelsNotPending)
                    .containsExactly(fired, queue.size(), 0L);
        }
        assertThat(warnings).noneMatch(warning -> warning.contains("cut off"));
    }

    @Test
    void holdsForASchedulerWhoseCancelsRaceItsTasks() throws InterruptedException {
        TraceRecorder recorder = TraceRecorder.to(folder.resolve("t.csv"));
        ScheduledExecutorService scheduler = recorder.wrap(Executors.newScheduledThreadPool(2));
        AtomicLong runs = new AtomicLong();
        CountDownLatch repeats = new CountDownLatch(50);
        Runnable task = runs::incrementAndGet;
        List<Future<?>> lasting = List.of(
                scheduler.scheduleWithFixedDelay(task, 0, 100, MICROSECONDS),
                scheduler.scheduleAtFixedRate(
                        () -> {
                            task.run();
                            repeats.countDown();
                        },
                        0,
                        100,
                        MICROSECONDS),
                scheduler.schedule(task, 1, HOURS));
        IntStream.range(0, 20_000).parallel().forEach(i -> {
            Future<?> future = scheduler.schedule(task, i % 7, MICROSECONDS);
            if (i % 2 == 0) {
                future.cancel(false);
            }
        });
        repeats.await();
        scheduler.shutdownNow();
        assertThat(scheduler.awaitTermination(1, MINUTES)).isTrue();
        recorder.close();
        assertThat(lasting.get(2)).isNotDone();
        assertThat(replay(recorder.file()))
                .extracting(ReplayCounts::fired, ReplayCounts::pending, ReplayCounts::cancelsNotPending)
                .containsExactly(runs.get(), 0, 0L);
    }

    @Test
    void passesOnWhyARecordingStopped() {
        TraceRecorder recorder = TraceRecorder.to(folder.resolve("t.csv"), 4096);
        TimerQueue<String> queue = recorder.wrap(TimerQueues.create(), () -> 0);
        IntStream.range(1, 1_000).forEach(i -> queue.schedule(i, "x"));
        recorder.close();
        assertThat(replay(recorder.file()).pending()).isBetween(100, 300);
        assertThat(warnings).singleElement().asString().contains("size limit");
    }

    private void act(TimerQueue<String> queue, List<Long> ids, Random random, boolean wild) {
        long id = ids.get(Math.max(0, ids.size() - 1 - random.nextInt(10)));
        long deadline = random.nextInt(30) == 0 ? Long.MAX_VALUE : move(random.nextInt(12) - 2);
        int choice = random.nextInt(wild ? 104 : 100);
        if (choice < 35) {
            ids.add(queue.schedule(deadline, "x"));
        } else if (choice < 50) {
            queue.reschedule(id, deadline);
        } else if (choice < 60) {
            queue.cancel(id);
        } else if (choice < 80) {
            now = move(random.nextInt(4));
        } else if (choice < 85) {
            fired += queue.poll(now) == null ? 0 : 1;
        } else if (choice < 101) {
            queue.expire(choice == 100 ? Long.MAX_VALUE : now, random.nextInt(5), payload -> {
                fired++;
                act(queue, ids, random, wild);
            });
        } else if (choice < 103) {
            now = move(-random.nextInt(20));
        } else {
            queue.clear();
        }
    }

    /** Some quarters of a wheel's tick from now. */
    private long move(int steps) {
        long time = now + steps * 250_000L;
        return time < now == steps < 0 ? time : now;
    }

    private ReplayCounts replay(Path file) {
        return TraceReader.read(file, null, warnings::add, rows -> Replay.run(rows, Subjects.named("radix-wheel")));
    }
}
