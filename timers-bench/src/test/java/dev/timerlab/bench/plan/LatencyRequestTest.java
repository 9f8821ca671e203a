package dev.timerlab.bench.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LatencyRequestTest {
    @Test
    void aScenarioTakesOnlyTheNamedSubjectsThatFitIt() {
        List<Group> groups = new LatencyRequest(
                        LatencyPreset.FULL,
                        List.of("Skip-List", "loop-park"),
                        List.of("echo", "lateness"),
                        null,
                        2,
                        Sharding.WHOLE)
                .plan()
                .groups();

        assertThat(groups)
                .extracting(group -> group.comparison().workload())
                .containsExactly("lateness-own", "lateness-other", "echo");
        assertThat(groups).flatExtracting(Group::queues).containsExactly("loop-park", "loop-park", "skip-list");
        assertThat(groups).extracting(group -> group.timing().measureMillis()).containsOnly(2000);
    }

    @Test
    void shardsHoldEachScenarioOnce() {
        assertThat(Stream.of(1, 2, 3).flatMap(index -> quick(new Sharding(index, 3)).groups().stream()))
                .containsExactlyInAnyOrderElementsOf(quick(Sharding.WHOLE).groups());
    }

    private static Plan quick(Sharding sharding) {
        return new LatencyRequest(LatencyPreset.QUICK, List.of(), List.of(), null, null, sharding).plan();
    }
}
