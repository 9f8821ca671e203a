package dev.timerlab.bench.harness.workload;

import java.util.SplittableRandom;

/**
 * Seeded random numbers that are cheap enough for timed code: a 64-bit linear congruential generator with Knuth's MMIX
 * constants, whose weak low half is mixed with its high half.
 */
final class FastRandom {
    private long state;

    FastRandom(long seed) {
        state = new SplittableRandom(seed).nextLong();
    }

    long bits() {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return state ^ (state >>> 32);
    }

    /** Uniform from 0 up to the bound. */
    int below(int bound) {
        return (int) (((bits() >>> 32) * bound) >>> 32);
    }

    /** Uniform above 0 and up to 1. */
    double unit() {
        return 1 - (bits() >>> 11) * 0x1p-53;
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
