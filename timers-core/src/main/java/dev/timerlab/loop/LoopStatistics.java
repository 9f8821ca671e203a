package dev.timerlab.loop;

/**
 * Counts of what a {@link SchedulerLoop} has done, for adapters.
 *
 * @param waiting the timers that wait for their deadline or for a thread
 * @param begun the runs that have begun
 * @param completed the runs that have ended
 * @param cancelled the timers that were cancelled
 * @param totalLatenessNanos the sum, over the runs that have begun, of the time since their deadlines
 * @param maxLatenessNanos the largest of those times
 */
public record LoopStatistics(
        int waiting, long begun, long completed, long cancelled, long totalLatenessNanos, long maxLatenessNanos) {}
