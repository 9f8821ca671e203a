package dev.timerlab.bench.result;

/**
 * How long the subjects of a comparison are measured, and when a difference between them counts.
 *
 * @param forks the JVMs that every subject gets
 * @param extraForks the further JVMs that the comparison may spend, in all, on subjects that are still undecided
 * @param warmupMillis the least warm-up of a fork
 * @param measureMillis the least measurement of a fork
 * @param margin the share by which two costs may differ and still be equivalent
 */
public record Timing(int forks, int extraForks, int warmupMillis, int measureMillis, double margin) {
    public static final double DEFAULT_MARGIN = 0.05;

    /** With fewer forks, a difference cannot be told from noise. */
    public static final int FORKS_TO_JUDGE = 3;

    /** Exactly this many forks for every subject. */
    public static Timing fixed(int forks, int warmupMillis, int measureMillis) {
        return new Timing(forks, 0, warmupMillis, measureMillis, DEFAULT_MARGIN);
    }

    public boolean canJudge() {
        return forks >= FORKS_TO_JUDGE;
    }

    /**
     * The chance with which one test may call two equal subjects different. With extra forks a pair is tested after
     * every round, and about ten tests at 1% together risk as much as one at 5% (Pocock's boundary).
     */
    public double risk() {
        return extraForks == 0 ? 0.05 : 0.01;
    }
}
