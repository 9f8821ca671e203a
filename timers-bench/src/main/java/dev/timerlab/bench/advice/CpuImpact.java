package dev.timerlab.bench.advice;

import dev.timerlab.bench.chart.Words;
import java.util.List;

/** Whether the choice matters: what the queues take of one core in the trace's busiest second. */
final class CpuImpact {
    /** A queue that takes less than this much of a core beyond the cheapest is as good as it. */
    private static final double NOTICEABLE = 0.01;

    private CpuImpact() {}

    /**
     * @param field cheapest first
     * @param whole false if a candidate has no time, so that nothing may be said of them all
     */
    static String of(TraceDescription trace, List<Score> field, boolean whole) {
        long rate = trace.bursts().operationsInASecond();
        Score cheapest = field.get(0);
        Score dearest = field.get(field.size() - 1);
        if (trace.durationNs() < 1e9) {
            double spread = rate * (dearest.ns() - cheapest.ns());
            return (spread < NOTICEABLE * 1e9
                            ? "The choice makes no practical difference to this trace"
                            : "The choice matters to this trace")
                    + ": its " + Words.count(rate, "operation") + " take from " + Layout.time(rate * cheapest.ns())
                    + " to "
                    + Layout.time(rate * dearest.ns()) + " in all. But it covers only "
                    + Layout.time(trace.durationNs())
                    + ", which is too short to tell your rate: record a longer one.";
        }
        List<Score> laggards = field.stream()
                .filter(score -> rate * (score.ns() - cheapest.ns()) >= NOTICEABLE * 1e9)
                .toList();
        String busiest = "In the busiest second, of " + Words.count(rate, "operation") + ", ";
        String shares = "the cheapest takes " + ofACore(rate, cheapest) + " of a core and the dearest, "
                + dearest.name() + ", " + ofACore(rate, dearest) + ".";
        if (laggards.size() > 1) {
            return "The choice matters at this rate. " + busiest + shares;
        }
        String among = laggards.isEmpty()
                ? (whole ? "" : ", among the queues that were timed")
                : ", if you avoid " + dearest.name();
        return "The choice makes no practical difference at this rate" + among + ". " + busiest + shares
                + (laggards.isEmpty() && whole ? " There is no need to change a queue that works." : "");
    }

    private static String ofACore(long operationsASecond, Score score) {
        return Words.rate(operationsASecond * score.ns() / 1e7) + "%";
    }
}
