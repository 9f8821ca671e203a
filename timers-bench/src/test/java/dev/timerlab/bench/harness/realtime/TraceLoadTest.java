package dev.timerlab.bench.harness.realtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.realtime.ServiceSetup.Design;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.trace.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceLoadTest {
    private static final long SECOND = 1_000_000_000;

    @TempDir
    private Path dir;

    @Test
    void aWindowHasItsOwnTimersWithTheirFatesAndCountsTheOthers() throws IOException {
        TraceLoad load = load("""
                0,schedule,fired,1000
                0,schedule,pending,60000
                10000,schedule,a,11000
                10100,schedule,b,30000
                10200,reschedule,b,40000
                15000,cancel,b,
                20000,schedule,later,21000
                """, 10, false);

        assertThat(load.timersPerSecond()).isEqualTo(1.5);
        assertThat(load.delays).startsWith(SECOND, 19_900_000_000L, 29_800_000_000L);
        assertThat(load.lifetimes).startsWith(TraceLoad.FIRES, SECOND / 10, 4_800_000_000L);
        assertThat(load.idleTimers).isEqualTo(1);
    }

    @Test
    void aShortRecordingGivesTheSameSteadyLoadAsALongOne() throws IOException {
        for (int seconds : List.of(10, 50)) {
            TraceLoad load = load(steady(seconds, 100), seconds / 2, true);
            assertThat(load.mostHeld()).isBetween(3000, 3300);
            assertThat(load.idleTimers).isLessThan(2);
        }
    }

    @Test
    void anExecutorThatKeepsCancelledTasksIsWeighedWithAllThatItWouldComeToHold() throws IOException {
        TraceLoad load = load(steady(3, 2000), 0, true);

        Fork keeping = play(Design.JDK_EXECUTOR, load);
        assertThat(keeping.figure(Metric.HELD_BYTES).orElseThrow()).isBetween(60_000 * 60.0, 60_000 * 130.0);
        assertThat(keeping.figure(Metric.P50_NS).orElseThrow())
                .isLessThanOrEqualTo(keeping.figure(Metric.P99_NS).orElseThrow());
        assertThat(play(Design.JDK_EXECUTOR_REMOVING, load)
                        .figure(Metric.HELD_BYTES)
                        .orElseThrow())
                .isLessThan(1e6);
    }

    /** Timeouts of 30 s, which are cancelled after 100 ms. */
    private static String steady(int seconds, int perSecond) {
        StringBuilder rows = new StringBuilder();
        for (int timer = 0; timer < seconds * perSecond; timer++) {
            double time = timer * 1000.0 / perSecond;
            rows.append(time + ",schedule,t" + timer + "," + (time + 30_000) + "\n");
            rows.append(time + ",cancel,t" + (timer - perSecond / 10) + ",\n");
        }
        return rows.toString();
    }

    private static Fork play(Design design, TraceLoad load) {
        TraceJob job = new TraceJob(new ServiceSetup(design, 1, Duration.ZERO, 1), load, 100, 400);
        List<String> flags = List.of("-Xmx256m", "-XX:+UseG1GC", "-XX:MarkSweepDeadRatio=0");
        return ((Answer.Given<Fork>) ChildJvm.call(flags, job, Duration.ofMinutes(3), Fork.class)).value();
    }

    private TraceLoad load(String rows, int startSecond, boolean isSteady) throws IOException {
        Path file = Files.writeString(dir.resolve("trace.csv"), "time_ms,op,timer,deadline_ms\n" + rows);
        return TraceReader.read(
                file, null, warning -> {}, trace -> TraceLoad.of(trace.events(), startSecond * SECOND, isSteady));
    }
}
