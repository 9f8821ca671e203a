package dev.timerlab.bench.harness.virtual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.Hold;
import dev.timerlab.bench.harness.workload.Workload;
import dev.timerlab.bench.harness.workload.Workloads;
import dev.timerlab.bench.result.WorkloadProfile;
import dev.timerlab.bench.result.WorkloadProfile.DelayBucket;
import dev.timerlab.bench.result.WorkloadProfile.LivePoint;
import dev.timerlab.loop.VirtualClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubjectsOnWorkloadsTest {
    @ParameterizedTest
    @MethodSource("dev.timerlab.bench.harness.workload.Workloads#names")
    void everySubjectPassesAndExactOnesFireTheSameSequence(String name) {
        Workload workload = Workloads.named(name);
        int size = workload.sizeFor(600).orElseThrow();
        List<List<RecordingSubject.Firing>> exact = new ArrayList<>();
        for (SubjectKind kind :
                Subjects.all().stream().filter(SubjectKind::keepsTimers).toList()) {
            List<RecordingSubject> made = new ArrayList<>();
            RefereeCounts counts = Refereed.run(kind.name(), workload, size, subject -> {
                made.add(new RecordingSubject(subject));
                return made.get(0);
            });
            long stall = name.matches("clock-jump|late-poll")
                    ? Duration.ofSeconds(11).toNanos()
                    : 0;
            assertThat(counts.maxLateness())
                    .as(kind.name())
                    .isLessThan(made.get(0).resolution() + stall);
            assertThat(made.get(0).resolution()).isLessThanOrEqualTo(1 << 20);
            if (made.get(0).resolution() == 1) {
                exact.add(made.get(0).firings);
            }
        }
        assertThat(exact).hasSize(11).allMatch(exact.get(0)::equals);
    }

    @ParameterizedTest
    @ValueSource(strings = {"keepalive", "request-timeout", "rpc", "heartbeat", "retry-backoff", "cache-ttl", "hold"})
    void aboutSizeTimersAreLiveFromStartToEnd(String name) {
        assertThat(profile(Workloads.named(name), 10_000).live())
                .extracting(LivePoint::timers)
                .allSatisfy(live -> assertThat(live).isCloseTo(10_000, withinPercentage(5)));
    }

    @ParameterizedTest
    @MethodSource("dev.timerlab.bench.harness.workload.Workloads#names")
    void theSmallestSizeRuns(String name) {
        Workload workload = Workloads.named(name);
        Simulation simulation = Simulation.of(new Trial(Subjects.named("radix-wheel"), workload, 1, 1));
        assertThat(simulation.operations()).isGreaterThanOrEqualTo(10_000);
    }

    @ParameterizedTest
    @CsvSource({
        // A keepalive timer expires after six intervals without a packet, and an rpc timer after five.
        "keepalive, 0.0025, 0.0005",
        "rpc, 0.0068, 0.001",
        "request-timeout, 0.01, 0.002",
        "heartbeat, 1, 0",
        "hold, 1, 0",
        "retry-backoff, 0.97, 0.02",
        "burst, 1, 0"
    })
    void theStatedShareOfTimersFires(String name, double share, double margin) {
        WorkloadProfile seen = profile(Workloads.named(name), 10_000);
        assertThat((double) seen.fires() / (seen.schedules() + seen.reschedules()))
                .isCloseTo(share, within(margin));
    }

    @ParameterizedTest
    @MethodSource("dev.timerlab.bench.harness.workload.Workloads#names")
    void onlyTheRequestWorkloadsAllocateAnOwnerForEachSchedule(String name) {
        Workload workload = Workloads.named(name);
        int size = workload.sizeFor(100).orElseThrow();
        AtomicLong replaced = new AtomicLong();
        RefereeCounts counts = Refereed.run("binary-heap", workload, size, subject -> new RecordingSubject(subject) {
            @Override
            public void replaceOwner(int owner) {
                replaced.incrementAndGet();
                super.replaceOwner(owner);
            }
        });
        long schedules = counts.profile(name, size).schedules();
        assertThat(replaced).hasValue(name.matches("rpc|request-timeout") ? schedules : 0);
    }

    @Test
    void aBurstIsFullForAThirdOfTheTimeAndOtherwiseEmpty() {
        List<LivePoint> live = profile(Workloads.named("burst"), 1_000).live();
        double points = live.size();
        assertThat(live.stream().filter(point -> point.timers() == 1_000).count() / points)
                .isBetween(0.3, 0.38);
        assertThat(live.stream().filter(point -> point.timers() == 0).count() / points)
                .isBetween(0.58, 0.7);
    }

    @Test
    void retriesRangeFromMillisecondsToMinutes() {
        List<DelayBucket> delays =
                profile(Workloads.named("retry-backoff"), 10_000).delays();
        assertThat(delays.get(0).fromNs()).isBetween(1_000_000L, 10_000_000L);
        assertThat(delays.get(delays.size() - 1).fromNs()).isEqualTo(100_000_000_000L);
    }

    @ParameterizedTest
    @EnumSource
    void everyIncrementOfHoldHasItsMean(Hold.Increment increment) {
        VirtualClock clock = new VirtualClock(0);
        Trial trial = new Trial(Subjects.named("binary-heap"), new Hold(Duration.ofSeconds(1), increment), 1_000, 1);
        Simulation simulation =
                new Simulation(trial, trial.kind().create(trial.workload().load(1_000)), clock);
        simulation.run(190_000);
        assertThat(clock.now() / 1e9).isCloseTo(200, withinPercentage(2));
    }

    @Test
    void aLapOfNginxHasItsOwnOutcome() {
        WorkloadProfile lap = profile(Workloads.named("nginx"), 1_000);
        assertThat(lap.schedules() + lap.reschedules()).isEqualTo(28_069);
        assertThat(lap.fires()).isEqualTo(1_682);
    }

    @Test
    void copiesOfNginxAddUpAndAreStationary() {
        Workload nginx = Workloads.named("nginx");
        assertThat(List.of(100, 1_400, 100_000, 100_600))
                .map(size -> nginx.sizeFor(size).orElse(0))
                .containsExactly(1_000, 1_000, 100_000, 0);
        assertThat(profile(nginx, 20_000).live())
                .extracting(LivePoint::timers)
                .allSatisfy(live -> assertThat(live).isCloseTo(20_000, withinPercentage(5)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hold", "burst", "keepalive", "rpc"})
    void theNoOpReplaysTheFiringsOfARealQueue(String name) {
        Trial trial = new Trial(Subjects.named("no-op"), Workloads.named(name), 1_000, 1);
        Subject noOp = trial.kind().create(trial.workload().load(1_000));
        VirtualClock clock = new VirtualClock(0);
        Simulation simulation = new Simulation(trial, noOp, clock);
        long recorded = clock.now();
        simulation.run(3 * trial.settling());
        assertThat(clock.now()).isCloseTo(4 * recorded, withinPercentage(1));
        assertThat(noOp.cancel(0)).isFalse();
    }

    private static WorkloadProfile profile(Workload workload, int size) {
        return Refereed.run("four-ary-heap", workload, size, UnaryOperator.identity())
                .profile("", size);
    }
}
