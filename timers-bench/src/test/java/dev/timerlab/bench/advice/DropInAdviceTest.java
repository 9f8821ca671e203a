package dev.timerlab.bench.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.advice.profile.RecordedService;
import dev.timerlab.bench.harness.realtime.ServiceSetup;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Fork;
import dev.timerlab.bench.result.Metric;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunKind;
import dev.timerlab.bench.result.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The verdict on a race, from figures that are given. */
class DropInAdviceTest {
    private static final DropIns WHEEL = new DropIns(RecordedService.of(Map.of("kind", "hashed-wheel-timer")));
    private static final DropIns EXECUTOR = new DropIns(RecordedService.of(Map.of("kind", "executor", "threads", "8")));
    private static final int ROUNDS = 5;

    @Test
    void aDifferenceCountsOnlyIfItIsClearAndLargeEnough() {
        List<Fork> small = rounds(0.05, 1e5, 1e6);
        assertThat(verdict(WHEEL, true, List.of(rounds(0.10, 1e5, 9e6), small)))
                .isEqualTo(
                        "Switch to NettyTimer. That lowers CPU from 10% of a core to 5% of a core and memory from 9 MB to 1 MB. Timer timer = new NettyTimer(); ");
        assertThat(verdict(WHEEL, true, List.of(small, rounds(0.10, 1e5, 1e6)))).startsWith("Keep it");
        assertThat(verdict(WHEEL, true, List.of(small, rounds(0.02, 1e5, 9e6))))
                .startsWith("It is a trade-off: NettyTimer lowers CPU");
        assertThat(verdict(WHEEL, true, List.of(rounds(0.002, 1e5, 3e5), rounds(0.001, 1e5, 1e5))))
                .startsWith("Keep it");
        List<Fork> noisy = Stream.of(0.04, 0.2, 0.05, 0.3, 0.04)
                .map(cores -> rounds(cores, 1e5, 1e6).get(0))
                .toList();
        assertThat(verdict(WHEEL, true, List.of(noisy, small))).startsWith("Keep it");
    }

    @Test
    void theSmallestChangeThatDoesAsWellIsAdvised() {
        List<Fork> keeping = rounds(0.1, 1e5, 9e6);
        List<Fork> removing = rounds(0.1, 1e5, 1e6);
        assertThat(verdict(EXECUTOR, true, List.of(keeping, removing, removing)))
                .startsWith("Keep the executor")
                .contains("setRemoveOnCancelPolicy(true)");
        assertThat(verdict(EXECUTOR, true, List.of(keeping, removing, rounds(0.05, 1e5, 1e6))))
                .contains("TimerScheduler.create(8);");
    }

    @Test
    void theLatenessThatATickIsAllowedIsNoLoss() {
        List<Fork> exact = rounds(0.1, 1e5, 1e6);
        assertThat(verdict(WHEEL, true, List.of(exact, exact, rounds(0.05, 6e5, 1e6))))
                .startsWith("Switch to NettyTimer with a tick")
                .contains(
                        "new NettyTimer(TimerLoop.builder().queue(() -> TimerQueues.create(java.time.Duration.ofMillis(1))));");
        assertThat(verdict(WHEEL, true, List.of(exact, exact, rounds(0.05, 5e6, 1e6))))
                .startsWith("It is a trade-off");
    }

    @Test
    void latenessCountsOnlyIfTimersFire() {
        List<List<Fork>> figures = List.of(rounds(0.1, 5e7, 1e6), rounds(0.1, 1e5, 1e6));
        assertThat(verdict(WHEEL, true, figures)).startsWith("Switch to NettyTimer. That lowers median lateness");
        assertThat(verdict(WHEEL, false, figures)).startsWith("Keep it");
    }

    private static List<Fork> rounds(double cores, double lateNs, double bytes) {
        return Collections.nCopies(
                ROUNDS,
                new Fork(Map.of(
                        Metric.PROCESS_CPU,
                        cores,
                        Metric.P50_NS,
                        lateNs,
                        Metric.P99_NS,
                        lateNs,
                        Metric.HELD_BYTES,
                        bytes)));
    }

    /** The figures are those of the first entrants. */
    private static String verdict(DropIns service, boolean fires, List<List<Fork>> figures) {
        List<ServiceSetup> entrants =
                service.entrants(true, Duration.ofMillis(1)).subList(0, figures.size());
        Plan.Group group = new Plan.Group(
                new Comparison("t.csv", 1, "g1"),
                entrants.stream().map(ServiceSetup::name).toList(),
                List.of(),
                1,
                new Timing(ROUNDS, 0, 1, 1, 0.1));
        Plan plan = new Plan("advice", Plan.Method.BLOCKS, 1, List.of(), List.of(), List.of(group), Plan.Shard.WHOLE);
        Run empty = Run.unmeasured(new RunInfo(
                RunKind.DROP_IN,
                RunInfo.FORMAT_VERSION,
                "",
                "",
                "",
                new RunInfo.Machine("", "", "", "", 1, 1),
                plan,
                List.of()));
        List<CellResult> cells = new ArrayList<>(empty.cells());
        for (int i = 0; i < cells.size(); i++) {
            for (Fork fork : figures.get(i)) {
                cells.set(i, cells.get(i).withFork(fork, ROUNDS));
            }
        }
        return new DropInAdvice(entrants, new Run(empty.info(), cells, List.of()), fires)
                .verdict()
                .replaceAll("\\s+", " ");
    }
}
