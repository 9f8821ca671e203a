package dev.timerlab.bench.result;

/**
 * What the untimed passes found for a cell.
 *
 * @param resolutionNs 1 for an exact subject, and otherwise its tick
 * @param allocBytesPerOp bytes allocated an operation, in the steady state
 * @param retainedBytesPerTimer the container and its handles, without payloads, over the peak of live timers
 * @param maxTurnNs the longest loop turn by the wall clock, so with any pause of the collector or the machine
 * @param p999TurnNs the 99.9th percentile of the same
 * @param meanLatenessNs from a timer's deadline to its firing, in virtual time; 0 if none fired
 * @param maxLatenessNs the worst of the same
 * @param emptyWakeupsPerOp turns that the subject asked for and in which it fired nothing, an operation
 */
public record Passes(
        long resolutionNs,
        double allocBytesPerOp,
        double retainedBytesPerTimer,
        long maxTurnNs,
        long p999TurnNs,
        double meanLatenessNs,
        long maxLatenessNs,
        double emptyWakeupsPerOp) {}
