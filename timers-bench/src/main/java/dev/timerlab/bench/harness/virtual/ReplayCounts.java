package dev.timerlab.bench.harness.virtual;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.timerlab.bench.Units;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What a replay did. Schedules, reschedules and cancels count the rows as the trace names them.
 *
 * @param cancelsNotPending those of the cancels that found no pending timer
 * @param pending the timers left at the end
 * @param peakLive the most timers pending at once
 * @param durationNs from the first row to the last, which can be more than a long holds
 * @param resolutionNs 1 for an exact queue, and otherwise its tick
 * @param moves the schedule and reschedule rows that found their timer pending, which {@code advise} counts as reschedules
 */
public record ReplayCounts(
        String queue,
        long rows,
        long schedules,
        long reschedules,
        long cancels,
        long cancelsNotPending,
        long fired,
        int pending,
        int peakLive,
        BigInteger durationNs,
        long resolutionNs,
        @JsonIgnore long moves) {
    /** The summary for a person, with one figure per line. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(
                line("queue", queue),
                line(
                        "resolution",
                        Units.unroundedDuration(BigInteger.valueOf(resolutionNs))
                                + (resolutionNs == 1 ? " (exact)" : "")),
                line("duration", Units.unroundedDuration(durationNs)),
                line("rows", Units.count(rows)),
                line("schedules", Units.count(schedules)),
                line("reschedules", Units.count(reschedules)),
                line("cancels", Units.count(cancels) + " (" + Units.count(cancelsNotPending) + " not pending)"),
                line("fired", Units.count(fired)),
                line("pending", Units.count(pending)),
                line("peak live", Units.count(peakLive))));
        if (resolutionNs == 1 && moves != reschedules) {
            lines.add("");
            lines.add(
                    "Schedules and reschedules are counted as the trace names them. 'timerlab advise' counts by effect:");
            lines.add(Units.count(schedules + reschedules - moves) + " of these rows started a timer, and "
                    + Units.count(moves) + " moved one that was pending.");
        }
        return lines;
    }

    private static String line(String label, String value) {
        return String.format(Locale.ROOT, "%-12s %s", label, value);
    }
}
