package dev.timerlab.queue;

import dev.timerlab.queue.RadixWheel.Geometry;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RadixWheelPropertyTest {
    @Property(tries = 120, seed = "4")
    void theInvariantsHoldAfterEveryStep(
            @ForAll("geometries") Geometry geometry, @ForAll("origins") long origin, @ForAll long seed) {
        RadixWheel<Integer> queue = new RadixWheel<>(new TimerTable<>(0), geometry);
        new OperationScript(queue, origin, () -> RadixInvariants.check(queue)).playRandom(seed, 600);
    }

    @Provide
    Arbitrary<Geometry> geometries() {
        return Arbitraries.of(
                new Geometry(1, 2, 13), new Geometry(3, 4, 13), new Geometry(24, 32, 39), Geometry.DEFAULT);
    }

    @Provide
    Arbitrary<Long> origins() {
        return Arbitraries.of(OperationScript.ORIGINS);
    }
}
