package dev.timerlab.bench.harness.realtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.latency.result.Ending;
import dev.timerlab.bench.latency.result.Fork;
import dev.timerlab.bench.latency.result.LatencyPlan.Load;
import dev.timerlab.bench.latency.result.Metric;
import dev.timerlab.bench.latency.result.Scenario;
import dev.timerlab.bench.latency.result.Scenario.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealTimeMainTest {
    private static final List<String> FLAGS =
            List.of("-Xmx32m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError");
    private static final int PENDING = 100;

    /** A timer with no thread: it numbers its timeouts, and runs a task with no delay on the spot. */
    private static class Ledger implements TimerService<Integer> {
        final List<Integer> cancelled = new ArrayList<>();
        int set;

        @Override
        public Integer schedule(Callback task, long delayNanos) {
            if (delayNanos <= 0) {
                task.run();
                return -1;
            }
            return set++;
        }

        @Override
        public void cancel(Integer handle) {
            cancelled.add(handle);
        }

        @Override
        public OptionalLong held() {
            return OptionalLong.of(set - cancelled.size());
        }
    }

    private static RealTimeJob job(Scenario scenario, String subject, int measureMillis) {
        return new RealTimeJob(scenario, subject, 1, 60, 5, measureMillis, new Load(1000, PENDING, 5, 1000));
    }

    private static Fork fork(Scenario scenario, String subject, int measureMillis) {
        return RealTimeMain.fork(job(scenario, subject, measureMillis), 1, FLAGS)
                .orElseThrow();
    }

    private static List<Integer> cancelledBy(Kind shape) {
        Ledger ledger = new Ledger();
        Caller<Integer> caller = new Caller<>(ledger, shape, 3, 1, () -> {});
        caller.makePairs(4);
        caller.makePairs(4);
        assertThat(ledger.held()).hasValue(3);
        return ledger.cancelled;
    }

    @Test
    void eachShapeCancelsThePendingTimeoutThatItIsNamedFor() {
        assertThat(cancelledBy(Kind.OLDEST)).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
        assertThat(cancelledBy(Kind.NEWEST)).containsExactly(3, 4, 5, 6, 7, 8, 9, 10);
        List<Integer> random = cancelledBy(Kind.RPC);
        assertThat(random)
                .doesNotHaveDuplicates()
                .isNotEqualTo(random.stream().sorted().toList());
    }

    @Test
    void theRateCountsTheTimeThatABacklogTakes() {
        Ledger slow = new Ledger() {
            @Override
            public OptionalLong held() {
                for (long end = System.nanoTime() + 100_000_000; System.nanoTime() < end; ) {
                    LockSupport.parkNanos(1_000_000);
                }
                return super.held();
            }
        };
        Map<Metric, Double> figures = RateScenario.measure(slow, job(Scenario.RPC_OTHER, "", 1), new CpuMeter());
        assertThat(figures.get(Metric.BACKLOG_NS)).isGreaterThanOrEqualTo(1e8);
        assertThat(figures.get(Metric.PAIRS_PER_S)).isPositive().isLessThan(figures.get(Metric.SAMPLES) / 0.1);
    }

    @Test
    void aTimerThatIgnoresCancelsGetsNoRate() {
        Ledger deaf = new Ledger() {
            @Override
            public void cancel(Integer handle) {}
        };
        assertThatThrownBy(() -> RateScenario.measure(deaf, job(Scenario.RPC_OTHER, "", 1), new CpuMeter()))
                .hasMessageEndingWith("timeouts, not " + PENDING);
    }

    @Test
    void aTimerThatFiresEarlyGetsNoLateness() {
        Ledger hasty = new Ledger() {
            @Override
            public Integer schedule(Callback task, long delayNanos) {
                return super.schedule(task, 0);
            }
        };
        assertThatThrownBy(() -> LatenessScenario.measure(hasty, job(Scenario.LATENESS_OTHER, "", 50), new CpuMeter()))
                .hasMessageEndingWith("ns early");
    }

    @Test
    void percentilesCountAnEarlySampleAsOnTime() {
        assertThat(OpenLoop.percentiles(LongStream.rangeClosed(-99, 900).toArray()))
                .containsAllEntriesOf(Map.of(
                        Metric.SAMPLES, 1000.0, Metric.P50_NS, 400.0, Metric.P99_NS, 890.0, Metric.MAX_NS, 900.0));
    }

    @ParameterizedTest
    @CsvSource({
        "LATENESS_OWN, kafka-timer",
        "LATENESS_OTHER, loop-selector",
        "OLDEST_OWN, hashed-wheel-timer-1ms",
        "RPC_FOUR, netty-timer",
        "ECHO, skip-list"
    })
    void aRealSubjectGivesItsHeadlineInAChildJvm(Scenario scenario, String subject) {
        Fork fork = fork(scenario, subject, 20);
        assertThat(fork.detail()).isEmpty();
        assertThat(fork.figures()).containsKey(scenario.headline());
        assertThat(fork.figures().get(Metric.SAMPLES)).isGreaterThanOrEqualTo(20);
    }

    @Test
    void theJdksDefaultExecutorRunsOutOfMemory() {
        assertThat(fork(Scenario.NEWEST_OTHER, "jdk-executor-default", 50_000).ending())
                .isEqualTo(Ending.OUT_OF_MEMORY);
    }

    @Test
    void forkJoinPoolIsUnavailableBeforeJdk25() {
        assertThat(fork(Scenario.IDLE, "fork-join-pool", 1).ending())
                .isEqualTo(Runtime.version().feature() >= 25 ? Ending.OK : Ending.UNAVAILABLE);
    }

    @Test
    void howAJvmEndedIsReadFromItsStatus() {
        RealTimeJob job = job(Scenario.IDLE, "loop-park", 1);
        assertThat(RealTimeMain.read(job, 1, new ChildJvm(124, "")).map(Fork::ending))
                .contains(Ending.TIMEOUT);
        assertThat(RealTimeMain.read(job, 1, new ChildJvm(0, "")).map(Fork::ending))
                .contains(Ending.FAILED);
        assertThat(RealTimeMain.read(job, 1, new ChildJvm(1, "failed: why")).map(Fork::detail))
                .contains("why");
        assertThat(RealTimeMain.read(job, 1, new ChildJvm(130, ""))).isEmpty();
    }
}
