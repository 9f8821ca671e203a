package dev.timerlab.bench.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShardingTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 9})
    void shardsHoldEachWholeComparisonOnceAndKnowTheRest(int count) {
        List<Group> whole = Planner.plan(generated()).plan().groups();
        List<Plan> shards = IntStream.rangeClosed(1, count)
                .mapToObj(index -> Planner.plan(generated().shard(index, count)).plan())
                .toList();
        assertThat(shards.stream().flatMap(shard -> shard.groups().stream()))
                .containsExactlyInAnyOrderElementsOf(whole);
        assertThat(shards)
                .allSatisfy(shard -> assertThat(Stream.concat(shard.groups().stream(), shard.shard().others().stream()))
                        .containsExactlyInAnyOrderElementsOf(whole));
    }

    @Test
    void theLongestComparisonIsWeighedAgainstTheShortOnes() {
        Request request = Request.preset("quick")
                .workloads("hold")
                .sizes(10, 100, 1_000, 1_000_000)
                .shard(2, 2);
        assertThat(Planner.plan(request).plan().groups())
                .extracting(group -> group.comparison().size())
                .containsExactly(10, 100, 1_000);
    }

    @ParameterizedTest
    @CsvSource({"0, 4", "5, 4", "1, 0", "1, 10001"})
    void aShardOutOfRangeIsRefused(int index, int count) {
        assertThatThrownBy(() -> generated().shard(index, count))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("from 1 to N");
    }

    private static Request generated() {
        return Request.preset("quick").workloads("keepalive", "request-timeout", "hold");
    }
}
