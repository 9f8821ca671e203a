package dev.timerlab.concurrent;

import java.time.Duration;

/**
 * A snapshot of a {@link TimerScheduler}'s counts. They are exact while nothing changes, and otherwise close.
 *
 * @param pending the tasks that wait for their time or for a thread
 * @param active the tasks that are running
 * @param completed the runs that have ended, normally or not; each run of a periodic task counts
 * @param cancelled the tasks that were cancelled before they began, and the periodic tasks that have ended
 * @param rejected the tasks that were refused
 * @param totalLateness the sum, over the active and completed runs, of the time from a run's deadline to its start
 * @param maxLateness the longest of those times
 */
public record SchedulerStatistics(
        int pending,
        int active,
        long completed,
        long cancelled,
        long rejected,
        Duration totalLateness,
        Duration maxLateness) {
    /**
     * Gives the mean time from a run's deadline to its start.
     *
     * @return the mean, or zero if nothing has run
     */
    public Duration meanLateness() {
        return totalLateness.dividedBy(Math.max(1, active + completed));
    }
}
