package dev.timerlab.bench.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlannerTest {
    private static Experiment plan(String preset, List<String> queues, List<String> workloads, int... sizes) {
        return Planner.plan(Request.preset(preset)
                .queues(queues.toArray(String[]::new))
                .workloads(workloads.toArray(String[]::new))
                .sizes(sizes));
    }

    @Test
    void theSubjectsOfARoundShareASeedThatNoOtherRoundHas() {
        Experiment experiment = Planner.plan(Request.preset("quick").seed(7));
        List<Cell> cells = experiment.plan().cells();

        assertThat(experiment.job(cells.get(0), 0).seed()).isEqualTo(7);
        assertThat(experiment.job(cells.get(0), 1).seed())
                .isEqualTo(experiment.job(cells.get(1), 1).seed())
                .isGreaterThan(1_000);
    }

    @Test
    void quickHasFourteenSubjectsInNineComparisons() {
        Plan plan = plan("quick", List.of(), List.of()).plan();
        assertThat(plan.groups())
                .extracting(Group::comparison)
                .containsExactly(
                        new Comparison("keepalive", 1_000, "g1"),
                        new Comparison("request-timeout", 1_000, "g1"),
                        new Comparison("rpc", 1_000, "g1"),
                        new Comparison("hold", 1_000, "g1"),
                        new Comparison("nginx", 1_000, "g1"),
                        new Comparison("keepalive", 100_000, "g1"),
                        new Comparison("request-timeout", 100_000, "g1"),
                        new Comparison("rpc", 100_000, "g1"),
                        new Comparison("hold", 100_000, "g1"));
        assertThat(plan.cells())
                .hasSize(126)
                .extracting(Cell::queue)
                .contains("caffeine-wheel", "fastutil-heap", "fifo-list", "no-op", "radix-wheel[tick=2ms]");
        assertThat(plan.groups())
                .allMatch(group -> group.timing().forks() == 3 && group.timing().extraForks() > 0);
    }

    @Test
    void fullHasEverySubjectUpToAHundredThousandAndAllThatCanFinishAtAMillion() {
        assertThat(plan("full", List.of(), List.of()).plan().cells())
                .hasSize(18 * (8 * 4 + 3 + 2 + 2 + 1) + 16 * 4 + 1);
    }

    @Test
    void anOptionReplacesItsAxisAndRepeatsCountOnce() {
        Plan plan = plan("quick", List.of("Skip-List", "skip-list"), List.of("burst", "BURST"), 50, 50)
                .plan();
        assertThat(plan.groups()).singleElement().satisfies(group -> {
            assertThat(group.comparison()).isEqualTo(new Comparison("burst", 50, "g1"));
            assertThat(group.queues()).containsExactly("skip-list");
        });
    }

    @Test
    void aWorkloadOptionKeepsThePresetsSizes() {
        assertThat(plan("quick", List.of(), List.of("nginx")).plan().groups())
                .extracting(group -> group.comparison().size())
                .containsExactly(1_000, 100_000);
    }

    @Test
    void nginxIsLeftOutOfSizesItCannotReachAndThePlanSaysSo() {
        Experiment experiment = plan("quick", List.of(), List.of(), 10_000_000);
        assertThat(experiment.plan().workloads()).extracting(WorkloadInfo::name).doesNotContain("nginx");
        assertThat(experiment.notes()).containsOnlyOnce("nginx does not go up to 10,000,000 timers");
        assertThatThrownBy(() -> plan("quick", List.of(), List.of("nginx"), 1_000_000))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("nothing to run: nginx");
    }

    @ParameterizedTest
    @CsvSource({"keepalive, 600000", "rpc, 500000", "hold, 1000000", "heartbeat, 100000", "cache-ttl, 1000000"})
    void aWindowIsOneTimeoutOrTenOperationsATimer(String workload, long operations) {
        Experiment experiment = plan("quick", List.of(), List.of(workload), 100_000);
        assertThat(experiment.window(experiment.plan().groups().get(0).comparison()))
                .isEqualTo(operations);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "500, 500", "1k, 1000", "' 10K ', 10000", "2.5m, 2500000", "0.5k, 500", "10_000_000, 10000000"})
    void sizesReadAsPeopleWriteThem(String text, int size) {
        assertThat(Sizes.parse(text)).isEqualTo(size);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "000", "-5", "1.000", "1.0005k", "11m", "1g", "many", "99999999999999999999"})
    void otherSizesAreRefused(String text) {
        assertThatThrownBy(() -> Sizes.parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("'" + text + "'", "from 1 to 10m");
    }
}
