package dev.timerlab.bench.workload;

import java.util.SplittableRandom;

/** Seeded random numbers that are cheap enough for timed code: one draw each, with no rejection loop. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    long bits() {
        return random.nextLong();
    }

    /** Uniform from 0 up to the bound. */
    int below(int bound) {
        return (int) (((bits() >>> 32) * bound) >>> 32);
    }

    /** Uniform above 0 and up to 1. */
    double unit() {
        return 1 - random.nextDouble();
    }

    /** Exponential with mean 1. Too slow for timed code. */
    double exponential() {
        return -StrictMath.log(unit());
    }

    /** Normal with mean 0 and deviation 1. Too slow for timed code. */
    double normal() {
        return StrictMath.sqrt(2 * exponential()) * StrictMath.cos(2 * Math.PI * unit());
    }
}
