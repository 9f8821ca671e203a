package dev.timerlab.bench.advice;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.trace.Trace;
import java.util.List;

/**
 * One trace of a {@link Survey}, with what can be said of it without timing anything.
 *
 * @param name its file's name
 */
record SurveyedTrace(
        String name, Trace trace, TraceDescription description, RecordedService service, List<String> findings) {
    /** A round figure above what any usual timer service spends on a schedule, a cancel or a firing, apart from wake-ups. */
    static final double NANOS_PER_EVENT = 1_000;

    private static final double SECOND = 1e9;

    static SurveyedTrace of(String name, Trace trace) {
        TraceDescription description = TraceDescription.of(trace);
        RecordedService service = new RecordedService(trace.service());
        return new SurveyedTrace(name, trace, description, service, Findings.of(trace, description, service));
    }

    /** The estimated share of a core over a span of time, or over a second if that is longer. */
    double cores(double spanNs) {
        return (double) (description.operations() + description.fires()) * NANOS_PER_EVENT / Math.max(SECOND, spanNs);
    }

    /** The estimated share of a core for the operations of the busiest second. */
    double peakCores() {
        return (double) description.bursts().operationsInASecond() * NANOS_PER_EVENT / SECOND;
    }

    boolean matters() {
        return peakCores() * SECOND >= CpuImpact.NOTICEABLE_NS;
    }

    /** Whether there is a choice that a race can settle. */
    boolean hasAlternative() {
        return service.takesAQueue() || service.whyIrreplaceable().isEmpty();
    }

    /** Such as "a.csv: HashedWheelTimer, on the thread wheel-1". */
    String title() {
        return name
                + (service.simpleName().isEmpty() ? "" : ": " + service.simpleName())
                + (service.thread().isEmpty() ? "" : ", on the thread " + service.thread());
    }

    /** Says whether its timers matter, by the estimate. */
    String impact() {
        String figures = "The busiest second has "
                + Units.count(description.bursts().operationsInASecond(), "operation") + ", which take about "
                + Units.rate(100 * peakCores()) + "% of a core at " + Units.duration(NANOS_PER_EVENT) + " each.";
        String caveat = description.durationNs() < SECOND
                ? " The trace covers only " + Units.duration(description.durationNs())
                        + ", which may be too short to show your rate."
                : "";
        return (matters()
                        ? "Timers matter at this rate. "
                        : "Timers do not matter at this rate: the choice makes no practical difference. ")
                + figures
                + caveat;
    }
}
