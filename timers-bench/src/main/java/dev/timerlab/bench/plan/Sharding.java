package dev.timerlab.bench.plan;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Part {@code index}, counted from 1, of a plan that is split in {@code count}. */
public record Sharding(int index, int count) {
    public static final Sharding WHOLE = new Sharding(1, 1);

    public Sharding {
        if (index < 1 || index > count || count > Planner.MAX_CELLS) {
            throw new BadInputException("bad shard " + index + "/" + count
                    + ": in I/N, I runs from 1 to N, and N can be up to " + Planner.MAX_CELLS);
        }
    }

    /**
     * Deals out whole comparisons, the longest first, each to the shard that has least so far. The guesses follow from
     * the plan alone, so every machine deals alike.
     */
    Plan of(Plan whole, ToDoubleFunction<Group> forecast) {
        Map<Group, Long> seconds = new LinkedHashMap<>();
        whole.groups().forEach(group -> seconds.put(group, Math.round(forecast.applyAsDouble(group))));
        List<Group> longestFirst = new ArrayList<>(seconds.keySet());
        longestFirst.sort(Comparator.comparing((Group group) -> seconds.getOrDefault(group, 0L))
                .reversed());
        long[] loads = new long[count];
        Set<Group> mine = new HashSet<>();
        for (Group group : longestFirst) {
            int lightest = 0;
            for (int shard = 1; shard < count; shard++) {
                lightest = loads[shard] < loads[lightest] ? shard : lightest;
            }
            loads[lightest] += seconds.getOrDefault(group, 0L);
            if (lightest == index - 1) {
                mine.add(group);
            }
        }
        return whole.shard(index, count, mine::contains);
    }
}
