package dev.timerlab.bench.harness.realtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.realtime.ServiceSetup.Design;
import dev.timerlab.bench.harness.realtime.TraceJob.Result;
import dev.timerlab.bench.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceLoadTest {
    private static final String TRACE = """
            time_s,op,timer,deadline_s
            0,schedule,fired,1
            0,schedule,pending,60
            0,schedule,cancelled,70
            3,cancel,cancelled,
            10,schedule,a,11
            10.1,schedule,b,30
            10.2,reschedule,b,40
            11,cancel,b,
            11.5,schedule,c,20
            20,schedule,later,21
            """;

    @TempDir
    private Path dir;

    @Test
    void theBusiestWindowFollowsTheEarlierRowsThatStillCount() throws IOException {
        TraceLoad load = load(TRACE);

        assertThat(Arrays.copyOf(load.deadlines, load.leadIn))
                .containsExactly(50_000_000_000L, 60_000_000_000L, TraceLoad.CANCEL);
        assertThat(load.numbers[2]).isEqualTo(load.numbers[1]);
        assertThat(load.operations()).isEqualTo(5);
        assertThat(load.times).isSorted().contains(100_000_000, 1_500_000_000);
        assertThat(load.deadlines).contains(1_000_000_000L, 30_000_000_000L);
    }

    @Test
    void anExecutorThatKeepsCancelledTasksIsWeighedWithThem() throws IOException {
        TraceLoad load = load("time_ms,op,timer,deadline_ms\n" + "0,schedule,t,3600000\n0,cancel,t,\n".repeat(50_000));

        Result keeping = play(Design.JDK_EXECUTOR, load);
        assertThat(keeping.bytes()).isBetween(50_000 * 60.0, 50_000 * 130.0);
        assertThat(keeping.cores()).isPositive();
        assertThat(keeping.medianLateNs()).isPositive().isLessThanOrEqualTo(keeping.p99LateNs());
        assertThat(play(Design.TIMER_SCHEDULER, load).bytes()).isLessThan(keeping.bytes());
    }

    private static Result play(Design design, TraceLoad load) {
        TraceJob job = new TraceJob(new ServiceSetup(design, 1, Duration.ZERO, 1), load);
        List<String> flags = List.of("-Xmx256m", "-XX:+UseG1GC", "-XX:MarkSweepDeadRatio=0");
        return ((Answer.Given<Result>) ChildJvm.call(flags, job, Duration.ofMinutes(3), Result.class)).value();
    }

    private TraceLoad load(String text) throws IOException {
        return TraceLoad.busiestOf(Trace.load(Files.writeString(dir.resolve("trace.csv"), text), null));
    }
}
