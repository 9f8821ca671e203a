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

/** Every queue against the {@link Model}, whatever is done to it. */
class ModelPropertyTest {
    @Property(tries = 1500, seed = "1")
    void anyScriptKeepsTheContract(
            @ForAll("variants") Variant variant, @ForAll("origins") long origin, @ForAll("scripts") List<Step> steps) {
        new Script(variant.create(), origin, () -> {}).play(steps);
    }

    @Property(tries = 150, seed = "2")
    void longScriptsKeepTheContract(
            @ForAll("variants") Variant variant, @ForAll("origins") long origin, @ForAll long seed) {
        new Script(variant.create(), origin, () -> {}).playRandom(seed, 3000);
    }

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void thousandsOfTimersKeepTheContract(@ForAll("variants") Variant variant, @ForAll boolean manyTies) {
        TimerQueue<Integer> queue = variant.create();
        Model model = new Model(queue);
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
    Arbitrary<Variant> variants() {
        return Arbitraries.of(Variant.all());
    }

    @Provide
    Arbitrary<Long> origins() {
        return Arbitraries.of(Script.ORIGINS);
    }

    @Provide
    Arbitrary<List<Step>> scripts() {
        return Combinators.combine(weighted(Step.ACTIONS), weighted(Step.REACHES), Arbitraries.longs())
                .as(Step::new)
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
