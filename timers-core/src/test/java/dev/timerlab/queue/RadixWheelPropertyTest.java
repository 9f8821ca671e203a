package dev.timerlab.queue;

import dev.timerlab.queue.RadixWheel.Geometry;
import dev.timerlab.queue.TimerTable.Limits;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RadixWheelPropertyTest {
    @Property(tries = 240, seed = "4")
    void theInvariantsHoldAfterEveryStep(
            @ForAll("geometries") Geometry geometry,
            @ForAll("ticks") long tick,
            @ForAll("origins") long origin,
            @ForAll long seed) {
        RadixWheel<Integer> queue = new RadixWheel<>(new TimerTable<>(0), geometry, tick);
        new OperationScript(queue, origin, () -> RadixInvariants.check(queue)).playRandom(seed, 600);
    }

    @Property(tries = 60, seed = "5")
    void theContractHoldsThroughWrapsOfGenerationsAndSequenceNumbers(
            @ForAll("geometries") Geometry geometry,
            @ForAll("ticks") long tick,
            @ForAll("origins") long origin,
            @ForAll long seed) {
        RadixWheel<Integer> queue = new RadixWheel<>(new TimerTable<>(0, new Limits(500, 3, 501)), geometry, tick);
        new OperationScript(queue, origin, () -> RadixInvariants.check(queue)).playRandom(seed, 1000);
    }

    @Provide
    Arbitrary<Geometry> geometries() {
        return Arbitraries.of(
                new Geometry(1, 1, 2, 2), new Geometry(3, 4, 8, 200), new Geometry(8, 24, 40, 39), Geometry.DEFAULT);
    }

    @Provide
    Arbitrary<Long> ticks() {
        return Arbitraries.of(1L, 64L, 1L << 20, 1L << 44);
    }

    @Provide
    Arbitrary<Long> origins() {
        return Arbitraries.of(OperationScript.ORIGINS);
    }
}
