package dev.timerlab.trace;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.loop.EventSource;
import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.LoopTimer;
import dev.timerlab.loop.Repeat;
import dev.timerlab.loop.TimerLoop;
import dev.timerlab.loop.VirtualClock;
import dev.timerlab.loop.VirtualWaiter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordedLoopTest {
    private static final Runnable NOTHING = Thread::onSpinWait;

    @RegisterExtension
    final RecorderLog log = new RecorderLog();

    private TraceRecorder recorder;

    @BeforeEach
    void start(@TempDir Path folder) {
        recorder = TraceRecorder.to(folder.resolve("t.csv"));
    }

    @AfterEach
    void stop() {
        recorder.close();
    }

    @Test
    void writesEachChangeAtItsTimeEvenIfItNeverReachesTheQueue() {
        VirtualClock clock = new VirtualClock(0);
        LoopBuilder settings =
                TimerLoop.builder().clock(clock).waiter(same -> new VirtualWaiter(clock, EventSource.NONE));
        TimerLoop loop = recorder.wrap(settings).build();
        loop.schedule(NOTHING, 500, NANOSECONDS).cancel();
        loop.schedule(loop::stop, 50, NANOSECONDS).reset(150, NANOSECONDS);
        loop.repeat(NOTHING, 100, 100, NANOSECONDS, Repeat.FIXED_DELAY);
        loop.run();
        recorder.close();
        assertThat(recorder.file()).hasContent("""
                time_ns,op,timer,deadline_ns,timerlab_note,timerlab_event,timerlab_detail
                0,schedule,t1,500,,,
                0,cancel,t1,,,,
                0,schedule,t2,50,,,
                0,reschedule,t2,150,,,
                0,schedule,t3,100,,,
                100,poll,t3,,,fire,
                100,poll,t3,,,done,
                100,schedule,t4,200,,,
                150,poll,t2,,,fire,
                150,poll,t2,,,done,
                150,cancel,t4,,,,
                150,poll,,,end,,
                """);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void recordsEveryChangeThatRacesWithTheLoop(boolean throughItsQueue) throws IOException {
        LoopBuilder settings = throughItsQueue
                ? TimerLoop.builder().queue(() -> recorder.wrap(TimerQueues.create(), System::nanoTime))
                : recorder.wrap(TimerLoop.builder());
        AtomicLong resets = new AtomicLong();
        AtomicLong fired = new AtomicLong();
        try (TimerLoop loop = settings.build().start()) {
            IntStream.range(0, 20_000).parallel().forEach(i -> {
                LoopTimer timer = loop.schedule(fired::incrementAndGet, i % 20, MICROSECONDS);
                resets.addAndGet(i % 3 == 0 && timer.reset(1, HOURS) ? 1 : 0);
                if (i % 2 == 0) {
                    timer.cancel();
                }
            });
        }
        recorder.close();
        Map<String, Long> rows = Files.readAllLines(recorder.file()).stream()
                .collect(groupingBy(line -> line.split(",", -1)[1], counting()));
        assertThat(recorder.problem()).isEmpty();
        assertThat(rows)
                .containsEntry("schedule", 20_000L)
                .containsEntry("reschedule", resets.get())
                .containsEntry("cancel", 20_000 - fired.get());
    }

    @Test
    void aLoopsQueueThatTheLoopDoesNotKnowToBeRecordedIsAProblem() {
        TimerQueue<LoopTimer> hidden = recorder.wrap(TimerQueues.create(), System::nanoTime);
        try (TimerLoop loop = TimerLoop.builder().build()) {
            hidden.schedule(0, loop.schedule(NOTHING, 1, HOURS));
        }
        assertThat(recorder.problem().orElseThrow()).contains("wrap(LoopBuilder)");
        recorder.close();
        log.assertWarnedOnceBy(recorder);
    }

    @Test
    void recordedSettingsBuildOnlyOneLoop() {
        LoopBuilder settings = recorder.wrap(TimerLoop.builder());
        settings.build().close();
        assertThatIllegalStateException().isThrownBy(settings::build);
    }
}
