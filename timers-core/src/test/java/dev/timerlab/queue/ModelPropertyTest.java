package dev.timerlab.queue;

import dev.timerlab.TimerQueue;
import java.util.List;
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
