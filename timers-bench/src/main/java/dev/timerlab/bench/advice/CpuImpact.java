package dev.timerlab.bench.advice;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.advice.profile.CpuEstimate;
import dev.timerlab.bench.result.CellResult;
import java.util.List;

/** Says whether the choice matters, from the CPU time that the subjects take in the trace's busiest second. */
final class CpuImpact {
    private static final double SECOND = 1e9;

    /** A subject that takes less than a hundredth of a core more than the fastest is as good in practice. */
    private static final double NOTICEABLE_NS = SECOND * CpuEstimate.NOTICEABLE;

    private final long operations;
    private final CellResult fastest;
    private final CellResult slowest;
    private final long noticeablySlower;

    private CpuImpact(long operations, List<CellResult> field) {
        this.operations = operations;
        fastest = field.get(0);
        slowest = field.get(field.size() - 1);
        noticeablySlower = field.stream()
                .filter(result -> nanos(result) - nanos(fastest) >= NOTICEABLE_NS)
                .count();
    }

    /**
     * Returns a paragraph.
     *
     * @param field fastest first
     * @param complete false if a peer that the reader may be using was not timed, so that nothing may be said of it
     */
    static String of(TraceDescription trace, List<CellResult> field, boolean complete) {
        CpuImpact impact = new CpuImpact(trace.bursts().operationsInASecond(), field);
        return trace.durationNs() < SECOND ? impact.inTotal(trace.durationNs()) : impact.atThisRate(complete);
    }

    private String inTotal(double durationNs) {
        return "The choice " + (noticeablySlower == 0 ? "makes no practical difference" : "matters")
                + " to this trace: its " + Units.count(operations, "operation") + " take from "
                + Units.longDuration(nanos(fastest))
                + " to " + Units.longDuration(nanos(slowest)) + " in all. But it covers only "
                + Units.longDuration(durationNs)
                + ", which is too short to show your rate, so record a longer one.";
    }

    private String atThisRate(boolean complete) {
        String figures = "The busiest second has " + Units.count(operations, "operation")
                + ". The fastest subject takes " + shareOfCore(fastest) + " of a core for them, and the slowest, "
                + slowest.name() + ", takes " + shareOfCore(slowest) + ".";
        if (noticeablySlower > 1) {
            return "The choice matters at this rate. " + figures;
        }
        String opening = "The choice makes no practical difference at this rate";
        if (noticeablySlower == 1) {
            return opening + ", if you avoid " + slowest.name() + ". " + figures;
        }
        return complete
                ? opening + ". " + figures + " There is no need to change a queue that works."
                : opening + ", among the queues that were timed. " + figures;
    }

    private double nanos(CellResult result) {
        return operations * result.cost().value();
    }

    private String shareOfCore(CellResult result) {
        return Units.rate(100 * nanos(result) / SECOND) + "%";
    }
}
