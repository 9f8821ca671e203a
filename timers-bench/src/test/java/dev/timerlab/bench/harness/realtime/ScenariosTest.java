package dev.timerlab.bench.harness.realtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Scenario;
import dev.timerlab.bench.result.Scenario.Kind;
import dev.timerlab.bench.result.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenariosTest {
    private static final List<String> FLAGS =
            List.of("-Xmx32m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError");
    private static final int PENDING = 100;

    /** A timer with no thread: it numbers its timeouts, and runs a task with no delay on the spot. */
    private static class CountingService implements TimerService<Integer> {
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
        return new RealTimeJob(scenario, subject, 1, 60, 5, measureMillis, new Scenario.Load(1000, PENDING, 5, 1000));
    }

    private static Answer<Fork> fork(Scenario scenario, String subject, int measureMillis) {
        return ChildJvm.call(FLAGS, job(scenario, subject, measureMillis), Duration.ofMinutes(2), Fork.class);
    }

    private static Status status(Answer<Fork> answer) {
        return answer instanceof Answer.Ended<Fork> ended ? ended.status() : Status.OK;
    }

    private static List<Integer> cancelledBy(Kind shape) {
        CountingService service = new CountingService();
        Caller<Integer> caller = new Caller<>(service, shape, 3, 1, () -> {});
        caller.makePairs(4);
        caller.makePairs(4);
        assertThat(service.held()).hasValue(3);
        return service.cancelled;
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
        CountingService slow = new CountingService() {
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
        CountingService deaf = new CountingService() {
            @Override
            public void cancel(Integer handle) {}
        };
        assertThatThrownBy(() -> RateScenario.measure(deaf, job(Scenario.RPC_OTHER, "", 1), new CpuMeter()))
                .hasMessageEndingWith("timeouts, not " + PENDING);
    }

    @Test
    void aTimerThatFiresEarlyGetsNoLateness() {
        CountingService hasty = new CountingService() {
            @Override
            public Integer schedule(Callback task, long delayNanos) {
                return super.schedule(task, 0);
            }
        };
        assertThatThrownBy(() -> LatenessScenario.measure(hasty, job(Scenario.LATENESS_OTHER, "", 50), new CpuMeter()))
                .hasMessageEndingWith("ns early");
    }

    @ParameterizedTest
    @CsvSource({
        "FIRE_BURST, 1, ns early",
        "FIRE_NOW, 0, 100 of 100 timers never fired",
        "FIRE_STREAM, 2, a timer fired twice"
    })
    void aTimerThatFiresEarlyNeverOrTwiceGetsNoCost(Scenario scenario, int runsPerTimer, String fault) {
        CountingService faulty = new CountingService() {
            @Override
            public Integer schedule(Callback task, long delayNanos) {
                IntStream.range(0, runsPerTimer).forEach(run -> task.run());
                return 0;
            }

            /** It promises to be an hour late, so that no stall of the machine can hide that it is early. */
            @Override
            public long earlyNanos() {
                return -TimeUnit.HOURS.toNanos(1);
            }
        };
        RealTimeJob impatient = new RealTimeJob(scenario, "", 1, 0, 0, 0, new Scenario.Load(1, PENDING, 1, 1));
        assertThatThrownBy(() -> FiringScenario.measure(faulty, impatient, new CpuMeter()))
                .hasMessageEndingWith(fault);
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
        "FIRE_BURST, netty-timer-1ms",
        "FIRE_NOW, timer-scheduler-1ms",
        "FIRE_STREAM, loop-park-1ms",
        "ECHO, skip-list"
    })
    void aRealSubjectGivesItsHeadlineInAChildJvm(Scenario scenario, String subject) {
        Answer<Fork> answer = fork(scenario, subject, 20);
        assertThat(answer).isInstanceOf(Answer.Given.class);
        Fork fork = ((Answer.Given<Fork>) answer).value();
        assertThat(fork.figures()).containsKey(scenario.headline());
        assertThat(fork.figures().get(Metric.SAMPLES)).isGreaterThanOrEqualTo(20);
    }

    @Test
    void theJdksDefaultExecutorRunsOutOfMemory() {
        assertThat(status(fork(Scenario.NEWEST_OTHER, "jdk-executor-default", 50_000)))
                .isEqualTo(Status.OUT_OF_MEMORY);
    }

    @Test
    void forkJoinPoolIsUnavailableBeforeJdk25() {
        assertThat(status(fork(Scenario.IDLE, "fork-join-pool", 1)))
                .isEqualTo(Runtime.version().feature() >= 25 ? Status.OK : Status.UNAVAILABLE);
    }
}
