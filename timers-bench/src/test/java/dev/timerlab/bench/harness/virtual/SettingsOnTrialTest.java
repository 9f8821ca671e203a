package dev.timerlab.bench.harness.virtual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.harness.subject.LibraryQueue;
import dev.timerlab.bench.harness.subject.Load;
import dev.timerlab.bench.harness.workload.Hold;
import dev.timerlab.bench.harness.workload.Workload;
import dev.timerlab.bench.harness.workload.Workloads;
import dev.timerlab.bench.result.WorkloadProfile;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is set is what runs, up to the ends of each range. */
class SettingsOnTrialTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "keepalive[timeout=1us interval=10us]",
                "keepalive[timeout=1h interval=1us]",
                "keepalive[timeout=1h interval=1h]",
                "rpc[timeout=1us latency=10us]",
                "heartbeat[period=1us]",
                "heartbeat[period=1h]",
                "hold[mean=1us distribution=uniform]",
                "hold[mean=10min distribution=bimodal]",
                "hold[mean=10min]",
                "request-timeout[timeout=1h cancel-share=0.0001 sigma=3]",
                "request-timeout[timeout=100us cancel-share=0.9999]",
                "request-timeout[sigma=0.01]",
                "retry-backoff[first-delay=1us doublings=0 hurried-share=0]",
                "retry-backoff[first-delay=5us doublings=30 failure-share=0.99 hurried-share=1]",
                "retry-backoff[failure-share=0.01]",
                "cache-ttl[skew=0]",
                "cache-ttl[skew=2]",
                "burst[spread=1h]",
                "clock-jump[spread=1us]"
            })
    void aWorkloadAtTheEndOfItsRangePassesTheReferee(String name) {
        Workload workload = Workloads.named(name);
        for (int size : new int[] {1, 100}) {
            assertThat(workload.sizeFor(size)).hasValue(size);
            for (String queue : List.of("radix-wheel", "hierarchical-wheel[tick=1us slots=64]")) {
                assertThat(Refereed.run(queue, workload, size, UnaryOperator.identity())
                                .peakLive())
                        .isGreaterThanOrEqualTo(Math.max(1, size * 9 / 10));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.5, 0.9})
    void theCancelShareIsWhatIsCancelled(double share) {
        WorkloadProfile seen = Refereed.run(
                        "binary-heap",
                        Workloads.named("request-timeout[cancel-share=" + share + "]"),
                        5_000,
                        UnaryOperator.identity())
                .profile("", 5_000);
        assertThat((double) seen.cancels() / (seen.cancels() + seen.fires())).isCloseTo(share, within(0.02));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashed-wheel", "hierarchical-wheel", "agrona-wheel"})
    void aChildJvmBuildsTheWheelThatItsJobNames(String wheel) {
        VirtualJob job = new VirtualJob(wheel + "[tick=100us slots=16]", "hold[mean=1s]", null, 10, 1, "", "");
        Trial trial = job.trial();
        assertThat(trial.kind().create(Load.UNKNOWN).resolution()).isEqualTo(65_536);
        assertThat(trial.workload()).isEqualTo(new Hold(Duration.ofSeconds(1), Hold.Increment.EXPONENTIAL));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashed-wheel", "hierarchical-wheel"})
    void withNothingSetAWheelIsTheLibrarysDefault(String name) {
        assertThat(LibraryQueue.named(name).<String>create())
                .usingRecursiveComparison()
                .withStrictTypeChecking()
                .withEqualsForType(Arrays::equals, int[].class)
                .isEqualTo(TimerQueues.create(name));
    }
}
