package dev.timerlab.queue;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.timerlab.TimerQueue;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/** Every queue against the {@link ContractOracle}, whatever is done to it. */
class ModelPropertyTest {
    @Property(tries = 1500, seed = "1")
    void anyScriptKeepsTheContract(
            @ForAll("variants") QueueVariant variant,
            @ForAll("origins") long origin,
            @ForAll("scripts") List<ScriptStep> steps) {
        new OperationScript(variant.create(), origin, () -> {}).play(steps);
    }

    @Property(tries = 150, seed = "2")
    void longScriptsKeepTheContract(
            @ForAll("variants") QueueVariant variant, @ForAll("origins") long origin, @ForAll long seed) {
        new OperationScript(variant.create(), origin, () -> {}).playRandom(seed, 3000);
    }

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void thousandsOfTimersKeepTheContract(@ForAll("variants") QueueVariant variant, @ForAll boolean manyTies) {
        TimerQueue<Integer> queue = variant.create();
        ContractOracle model = new ContractOracle(queue);
        SplittableRandom random = new SplittableRandom(3);
        long span = 3000 * queue.resolution();
        long grain = manyTies ? span / 3 : 1;
        for (long now = -span; now < span; now += span / 50) {
            for (int i = 0; i < 400; i++) {
                model.schedule((now + random.nextLong(span)) / grain * grain);
                int number = random.nextInt(model.scheduled());
                if (i % 4 == 0) {
                    model.cancel(number);
                } else {
                    model.reschedule(number, (now + random.nextLong(span)) / grain * grain);
                }
            }
            model.expire(now);
        }
        model.checkContents();
        model.expire(Long.MAX_VALUE);
    }

    /** The survivors of a peak move to other indices, and keep their ids and their order. */
    @Property(generation = GenerationMode.EXHAUSTIVE)
    void theSurvivorsOfPeaksKeepTheContract(@ForAll("defaults") QueueVariant variant) {
        TimerQueue<Integer> queue = variant.create();
        SplittableRandom random = new SplittableRandom(4);
        // The survivors' ids, in the order in which they were last set.
        Map<Integer, Long> survivors = new LinkedHashMap<>();
        long[] ids = new long[200_000];
        for (int peak = 0; peak < 3; peak++) {
            int first = peak * ids.length;
            Arrays.setAll(ids, i -> queue.schedule(7, first + i));
            for (int i = 0; i < ids.length; i++) {
                if (random.nextInt(200) == 0) {
                    survivors.put(first + i, ids[i]);
                } else {
                    assertTrue(queue.cancel(ids[i]));
                }
            }
            for (int number : List.copyOf(survivors.keySet())) {
                if (random.nextInt(3) == 0) {
                    long id = survivors.remove(number);
                    if (random.nextBoolean()) {
                        assertTrue(queue.cancel(id) && !queue.cancel(id));
                    } else {
                        assertTrue(queue.reschedule(id, 7));
                        survivors.put(number, id);
                    }
                }
            }
        }
        List<Integer> fired = Polling.fire(queue, Long.MAX_VALUE);
        assertEquals(survivors.keySet(), Set.copyOf(fired));
        assertTrue(queue.resolution() > 1 || fired.equals(List.copyOf(survivors.keySet())), "the order of ties");
        assertTrue(survivors.values().stream().noneMatch(queue::cancel));
    }

    @Provide
    Arbitrary<QueueVariant> defaults() {
        return Arbitraries.of(QueueVariant.defaults());
    }

    @Provide
    Arbitrary<QueueVariant> variants() {
        return Arbitraries.of(QueueVariant.all());
    }

    @Provide
    Arbitrary<Long> origins() {
        return Arbitraries.of(OperationScript.ORIGINS);
    }

    @Provide
    Arbitrary<List<ScriptStep>> scripts() {
        return Combinators.combine(weighted(ScriptStep.ACTIONS), weighted(ScriptStep.REACHES), Arbitraries.longs())
                .as(ScriptStep::new)
                .list()
                .ofMaxSize(300);
    }

    private static <T> Arbitrary<T> weighted(List<T> values) {
        return Arbitraries.integers()
                .between(0, values.size() - 1)
                .withDistribution(RandomDistribution.uniform())
                .map(values::get);
    }
}
