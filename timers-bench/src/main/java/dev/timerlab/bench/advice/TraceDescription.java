package dev.timerlab.bench.advice;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.trace.Trace;
import java.util.Comparator;
import java.util.List;

/**
 * What a trace does to an exact queue. Operations count by their effect, whatever the rows call them.
 *
 * @param schedules rows that set a timer which was not pending
 * @param reschedules rows that moved a pending timer
 * @param cancels rows that ended a pending timer
 * @param idleCancels cancels that found nothing pending
 * @param delays how far ahead timers were set, to two digits, ascending; a deadline already past counts as 0
 */
public record TraceDescription(
        long rows,
        double durationNs,
        long schedules,
        long reschedules,
        long cancels,
        long idleCancels,
        long fires,
        Live live,
        List<Delay> delays,
        Bursts bursts) {
    private static final int COMMON_DELAYS = 5;
    private static final double COMMON_SHARE = 0.02;

    /** The pending timers: their mean over time, their peak, and the first row, from 0, that reaches it. */
    public record Live(double mean, int peak, long peakRow) {}

    /** A delay, and how many rows set a timer that far ahead. */
    public record Delay(long ns, long count) {}

    /** The most operations in any second and in any millisecond, and the most timers due in any millisecond. */
    public record Bursts(long operationsInASecond, long operationsInAMillisecond, long firesInAMillisecond) {}

    /** Plays a trace, untimed. */
    public static TraceDescription of(Trace trace) {
        return TraceProfiler.profile(trace.asRows()).description();
    }

    /** The rows that set or cancel a timer. Costs are given for one of these, with the firings included. */
    public long operations() {
        return schedules + reschedules + cancels + idleCancels;
    }

    /** Of the timers that ended, the share that did not fire; 0 if none ended. */
    public double cancelledShare() {
        return (double) cancels / Math.max(1, cancels + fires);
    }

    /** The delay that this share of all are within; 0 if no timer is set. */
    public long delayQuantile(double share) {
        long seen = 0;
        for (Delay delay : delays) {
            seen += delay.count();
            if (seen >= share * (schedules + reschedules)) {
                return delay.ns();
            }
        }
        return 0;
    }

    /** The description for a person, with one topic per line. */
    public String text() {
        String ends = cancels + fires == 0
                ? "no timer ends"
                : Units.percent(cancelledShare()) + " of the timers that end; " + Units.count(fires) + " fired";
        String mix = Units.list(List.of(
                share(schedules, operations()) + " schedule",
                share(reschedules, operations()) + " reschedule",
                share(cancels + idleCancels, operations()) + " cancel"));
        String rate = durationNs < 1e9 ? "" : " (mean " + Units.number(operations() * 1e9 / durationNs) + ")";
        String due = fires == 0
                ? ""
                : "; up to " + Units.count(bursts.firesInAMillisecond(), "timer") + " due in one millisecond";
        return Terminal.facts(List.of(
                List.of("length", Units.count(rows, "row") + " over " + Units.longDuration(durationNs)),
                List.of(
                        "live timers",
                        Units.count(live.peak()) + " at the peak, " + Units.number(live.mean()) + " on average"),
                List.of("operations", Units.count(operations()) + ": " + mix),
                List.of("cancelled", ends),
                List.of("delays", delaysText()),
                List.of(
                        "bursts",
                        "up to " + Units.count(bursts.operationsInASecond(), "operation") + " in a second" + rate
                                + " and "
                                + Units.count(bursts.operationsInAMillisecond()) + " in a millisecond" + due)));
    }

    private String delaysText() {
        long all = schedules + reschedules;
        List<String> common = delays.stream()
                .filter(delay -> delay.count() >= COMMON_SHARE * all)
                .sorted(Comparator.comparingLong(Delay::count).reversed())
                .limit(COMMON_DELAYS)
                .map(delay -> Units.longDuration((double) delay.ns()) + " (" + share(delay.count(), all) + ")")
                .toList();
        return "median " + Units.longDuration((double) delayQuantile(0.5)) + ", 99% within "
                + Units.longDuration((double) delayQuantile(0.99))
                + (common.isEmpty() ? "; none is common" : "; most common " + String.join(", ", common));
    }

    private static String share(long part, long whole) {
        return Units.percent((double) part / Math.max(1, whole));
    }
}
