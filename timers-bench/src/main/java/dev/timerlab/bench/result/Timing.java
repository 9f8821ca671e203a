package dev.timerlab.bench.result;

import com.fasterxml.jackson.annotation.JsonIgnore;

/**
 * How long the subjects of a comparison are measured, and when a difference between them counts.
 *
 * @param forks the JVMs that a subject gets, unless the plan {@linkplain #isAdaptive adapts} and it is far behind
 * @param extraForks the further JVMs that the comparison may spend, in all, on subjects that are still undecided
 * @param warmupMillis the least warm-up of a fork
 * @param measureMillis the least measurement of a fork
 * @param margin the share by which two costs may differ and still be equivalent
 * @param profiled whether each cell also gets an untimed fork under Flight Recorder
 */
public record Timing(int forks, int extraForks, int warmupMillis, int measureMillis, double margin, boolean profiled) {
    public static final double DEFAULT_MARGIN = 0.05;

    /** With fewer forks, a difference cannot be told from noise. */
    public static final int FORKS_TO_JUDGE = 3;

    /** Without a profile. */
    public Timing(int forks, int extraForks, int warmupMillis, int measureMillis, double margin) {
        this(forks, extraForks, warmupMillis, measureMillis, margin, false);
    }

    /** Exactly this many forks for every subject. */
    public static Timing fixed(int forks, int warmupMillis, int measureMillis) {
        return new Timing(forks, 0, warmupMillis, measureMillis, DEFAULT_MARGIN);
    }

    /** Whether the results so far decide who gets further forks. */
    @JsonIgnore
    public boolean isAdaptive() {
        return extraForks > 0;
    }

    /** The fewest forks that a cell can be ok with. */
    int leastForks() {
        return isAdaptive() ? 1 : forks;
    }

    public boolean canJudge() {
        return forks >= FORKS_TO_JUDGE;
    }

    /**
     * The chance with which a test after this many rounds may call two equal subjects different. An adaptive plan tests a
     * pair after every round, so those tests share the 5%. The early ones get the most, since they save the most forks.
     */
    public double risk(int rounds) {
        return isAdaptive() ? Math.max(0.0025, Math.scalb(0.02, -Math.max(0, rounds - forks))) : 0.05;
    }
}
