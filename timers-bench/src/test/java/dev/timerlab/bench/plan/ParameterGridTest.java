package dev.timerlab.bench.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParameterGridTest {
    private final Request request = Request.preset("smoke").sizes(100);

    @Test
    void aNameAppliesToAllThatHaveItAndAListIsASweep() {
        request.queues("binary-heap", "hashed-wheel", "agrona-wheel")
                .workloads("rpc", "hold")
                .set("tick=100us,1ms")
                .set("timeout=2s");
        Plan plan = Planner.plan(request).plan();
        assertThat(plan.subjects())
                .extracting(SubjectInfo::name)
                .containsExactly(
                        "binary-heap",
                        "hashed-wheel[tick=100us]",
                        "hashed-wheel[tick=1ms]",
                        "agrona-wheel[tick=100us]",
                        "agrona-wheel[tick=1ms]");
        assertThat(plan.workloads()).extracting(WorkloadInfo::name).containsExactly("rpc[timeout=2s]", "hold");
        assertThat(plan.workloads().get(0).shape()).contains("2 s out");
        assertThat(plan.cells()).hasSize(10);
    }

    @Test
    void aNamesOwnValueComesBeforeANarrowOneAndThatBeforeAGeneralOne() {
        request.queues("hashed-wheel[tick=4us]", "hashed-wheel", "hierarchical-wheel")
                .set("slots=64")
                .set("tick=1us")
                .set("Hashed-Wheel.TICK=2us");
        assertThat(Planner.plan(request).plan().subjects())
                .extracting(SubjectInfo::name)
                .containsExactly(
                        "hashed-wheel[tick=4us slots=64]",
                        "hashed-wheel[tick=2us slots=64]",
                        "hierarchical-wheel[tick=1us slots=64]");
    }

    @Test
    void spellingsOfOneValueAreOneCell() {
        request.queues("HASHED-WHEEL[slots=4_096 Tick=0.001s]", "hashed-wheel[tick=1000us slots=4096]")
                .workloads("request-timeout")
                .set("cancel-share=50%, .5,0.50");
        assertThat(Planner.plan(request).plan().cells())
                .containsExactly(new Cell(
                        "hashed-wheel[tick=1ms slots=4096]",
                        new Comparison("request-timeout[cancel-share=0.5]", 100, "g1")));
    }

    @Test
    void aStoredPlanIsTakenUpWithItsSettings() {
        Experiment first = Planner.plan(request.set("tick=1ms").set("distribution=bimodal"));
        Experiment again = Experiment.of(first.plan());
        assertThat(first.plan().cells())
                .allSatisfy(cell -> assertThat(again.job(cell, 0))
                        .usingRecursiveComparison()
                        .ignoringFields("trace.script")
                        .isEqualTo(first.job(cell, 0)));
    }

    @Test
    void thePlanSaysWhereATickOrASizeIsNotWhatWasAsked() {
        request.workloads("nginx", "rpc[latency=5us]").sizes(1_000).set("tick=10ms");
        assertThat(String.join("\n", Planner.plan(request).notes()))
                .contains(
                        "tick=10ms rounds down to a power of two, 8,388,608 ns",
                        "on nginx, a wheel with a tick above 4,194,304 ns",
                        "rpc[latency=5us] does not go up to 1,000 timers");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "tick | bad --set 'tick'",
                "tick=1ms, | bad --set",
                "tick=1ms,slots=4 | bad --set",
                "tik=1ms | --set tik applies to none of the chosen queues and workloads; you can set hashed-wheel.tick,",
                "period=1s | --set period applies to none",
                "hierarchical-wheel.tick=1ms | applies to none",
                "tick=5 | bad tick '5' for hashed-wheel: give a time from 2ns to 60s",
                "tick=1ns | bad tick",
                "tick=-1ms | bad tick",
                "tick=2.5ns | bad tick",
                "timeout=9999999999h | bad timeout",
                "slots=1000 | give a power of two from 2 to 1048576",
                "slots=4294967298 | bad slots",
                "cancel-share=99 | give a number from 0.0001 to 0.9999",
                "cancel-share=NaN | bad cancel-share",
                "distribution=normal | one of exponential, uniform, biased, triangular, bimodal",
                "interval=1h | keepalive[interval=3600s]: the interval can be at most ten times the timeout",
                "doublings=30 | up to two hours"
            })
    void aBadSettingIsRefusedWithItsCause(String assignment, String message) {
        request.queues("hashed-wheel").workloads("keepalive", "request-timeout", "hold", "retry-backoff");
        assertThatThrownBy(() -> Planner.plan(request.set(assignment)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "binary-heap[tick=1ms] | binary-heap has no parameter 'tick'; it has none",
                "hashed-wheel[size=4] | it has tick, slots",
                "hashed-wheel[tick=1ms | bad name",
                "hashed-wheel[tick=1ms tick=2ms] | bad name"
            })
    void aBadNameIsRefusedWithItsCause(String queue, String message) {
        assertThatThrownBy(() -> Planner.plan(request.queues(queue)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"interval", "tick"})
    void aPlanPastTheLimitIsRefused(String second) {
        String values =
                IntStream.rangeClosed(500, 600).mapToObj(ms -> ms + "ms").collect(Collectors.joining(","));
        request.workloads("keepalive").set("timeout=" + values).set(second + "=" + values);
        assertThatThrownBy(() -> Planner.plan(request)).hasMessageContaining("more than 10,000 cells");
    }
}
