package dev.timerlab.bench.advice;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.advice.Finding.Kind;
import dev.timerlab.bench.advice.profile.Activity;
import dev.timerlab.bench.advice.profile.CpuEstimate;
import dev.timerlab.bench.advice.profile.Lateness;
import dev.timerlab.bench.advice.profile.Origin;
import dev.timerlab.bench.advice.profile.RecordedService;
import dev.timerlab.bench.advice.profile.Spans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Finds what is wrong with one service. */
final class Diagnosis {
    /** From this many services of a class on, a program seems to make them where it could share one. */
    static final int TOO_MANY_SERVICES = 100;

    private static final long SECOND = 1_000_000_000;

    /** Fewer timers than these are not worth a remark. */
    private static final int LEAST_PILE = 100;

    private static final int LEAST_LEAK = 50;

    /** The share of the timers that a finding must concern. */
    private static final double NOTABLE_SHARE = 0.1;

    /** A leak shows in each of this many parts of a trace. */
    private static final int LEAK_PARTS = 5;

    /** Timeouts up to this long are taken to expire soon, even if the trace is too short to show it. */
    private static final long SHORT_TIMEOUT_NANOS = 30 * SECOND;

    /** A tick is too coarse for a timeout if it can add half of the delay or more. */
    private static final int LEAST_TICKS_PER_DELAY = 2;

    private static final long FINE_TICK_NANOS = 1_000_000;

    /** A search of an array takes about a nanosecond per element, so this many per second take 1% of a core. */
    private static final double NOTABLE_SEARCHES = 1e7;

    private final SurveyedService surveyed;
    private final RecordedService service;
    private final Activity activity;
    private final Origin total;
    private final List<Finding> findings = new ArrayList<>();

    private Diagnosis(SurveyedService surveyed) {
        this.surveyed = surveyed;
        service = surveyed.service();
        activity = surveyed.activity();
        total = activity.total();
    }

    /**
     * Returns the findings, with the most serious first.
     *
     * @param alike how many services count towards having too many
     */
    static List<Finding> of(SurveyedService surveyed, int alike) {
        Diagnosis diagnosis = new Diagnosis(surveyed);
        diagnosis.late();
        diagnosis.periodicDied();
        diagnosis.leak();
        diagnosis.pileUp();
        diagnosis.slowCancel();
        diagnosis.coarseTick();
        if (alike >= TOO_MANY_SERVICES && surveyed.service().kind() != RecordedService.Kind.NETTY_EVENT_LOOP) {
            diagnosis.add(
                    Kind.MANY_SERVICES,
                    "The program made " + Units.count(alike) + " instances of "
                            + surveyed.service().simpleName()
                            + ", each with a thread of its own. One can serve them all.");
        }
        if (!surveyed.gaps().isEmpty()) {
            diagnosis.add(
                    Kind.INCOMPLETE, "This is not the whole picture: " + String.join("; ", surveyed.gaps()) + ".");
        }
        return List.copyOf(diagnosis.findings);
    }

    private void late() {
        Lateness lateness = activity.lateness();
        if (lateness.isAProblem()) {
            String cause = lateness.blocker()
                    .map(run -> " " + task(run.task()) + " blocked the thread for " + time(run.nanos())
                            + ". Move such work to another executor.")
                    .orElse(
                            " No single long task explains it. The thread may have too much work, or the JVM was paused.");
            add(
                    Kind.LATE,
                    Units.count(lateness.lateTimers(), "timer") + (lateness.lateTimers() == 1 ? " was" : " were")
                            + " late, by up to " + time(lateness.worst()) + "." + cause);
        } else if (surveyed.hasNotedLateness()) {
            add(
                    Kind.LATE,
                    "A timer was over a second late. Record again with this release to see which task blocked it.");
        }
    }

    private void periodicDied() {
        if (total.deaths() > 0) {
            String task = mostOf(Origin::deaths).map(Origin::name).orElse("");
            add(
                    Kind.PERIODIC_DIED,
                    service.kind() == RecordedService.Kind.UTIL_TIMER
                            ? task(task)
                                    + " threw, which ended the timer's thread and its periodic tasks. Catch exceptions in the task."
                            : Units.count(total.deaths(), "periodic task") + " died: "
                                    + task(task).replace("A task", "a task")
                                    + " threw, and will never run again. Catch exceptions in the task.");
        }
    }

    private void leak() {
        long span = Spans.between(activity.start(), activity.lastSet());
        Optional<Origin> holder = mostOf(Origin::leftPending);
        long delay = holder.orElse(total).delays().quantile(0.5);
        boolean expiresSoon = delay <= SHORT_TIMEOUT_NANOS && delay > span / 3;
        long growth = span < SECOND || span < activity.spanNanos() / 2 || expiresSoon ? 0 : steadyGrowth(span);
        if (growth >= LEAST_LEAK) {
            String whose = holder.map(origin -> " Most are " + origin.name() + ", set ")
                    .orElse(" They are set ");
            add(
                    Kind.LEAK,
                    "Live timers only grow: to " + Units.count(activity.peakLive()) + " in " + time(span) + "."
                            + whose + time(delay) + " ahead. Cancel each timer when its work is done"
                            + (delay > span ? ", or they will pile up for that long." : "."));
        }
    }

    /** Returns by how much the live timers grew, if their peak rose in every part of a span by a fair share of that. */
    private long steadyGrowth(long span) {
        long[] peaks = new long[LEAK_PARTS + 1];
        activity.liveTimers().headMap(activity.lastSet(), true).forEach((time, live) -> {
            int part = 1 + (int) Math.min(LEAK_PARTS - 1, Spans.between(activity.start(), time) / (span / LEAK_PARTS));
            peaks[part] = Math.max(peaks[part], live);
        });
        long growth = peaks[LEAK_PARTS] - peaks[1];
        long leastStep = Math.max(1, growth / (LEAK_PARTS - 1) / 4);
        boolean steady = IntStream.range(1, LEAK_PARTS).allMatch(part -> peaks[part + 1] - peaks[part] >= leastStep);
        return steady && (double) growth >= NOTABLE_SHARE * (double) peaks[1] ? growth : 0;
    }

    private void pileUp() {
        long most = activity.cancelledButHeld();
        long live = surveyed.busiest().profile().activity().peakLive();
        if ((double) most < Math.max(LEAST_PILE, NOTABLE_SHARE * (double) live)) {
            return;
        }
        String remedy = "Call setRemoveOnCancelPolicy(true).";
        if (service.kind() == RecordedService.Kind.UTIL_TIMER) {
            remedy = "Call purge() every few seconds, or move to a scheduler that removes them.";
        } else if (activity.hasWrappers()) {
            remedy = "Remove-on-cancel cannot remove them, because decorateTask wraps each task. Wrap the Runnable"
                    + " instead, or call purge() every few seconds.";
        }
        add(
                Kind.CANCELLED_PILE_UP,
                "Cancelled tasks pile up: up to " + Units.count(most)
                        + " stay in the queue until their deadlines, beside at most " + Units.count(live, "live timer")
                        + ". " + remedy);
    }

    private void slowCancel() {
        CpuEstimate cpu = activity.cpu();
        double span = (double) Math.max(SECOND, activity.spanNanos());
        double purging = (double) cpu.purgeNanos() / span;
        TraceDescription trace = surveyed.busiest().profile().description();
        double removals = (double) (trace.cancels() + trace.reschedules()) / (double) Math.max(1, trace.operations());
        double searched = trace.live().mean() / 2;
        if (purging >= CpuEstimate.NOTICEABLE / 4 && (double) cpu.purges() >= span / SECOND) {
            add(
                    Kind.SLOW_CANCEL,
                    "Cancelling is slow: purge() searched the whole queue " + Units.count(cpu.purges(), "time")
                            + ", which took " + CpuEstimate.share(purging)
                            + " of a core on average. Purge less often, or move to an executor with remove-on-cancel.");
        } else if (service.kind() == RecordedService.Kind.QUEUE
                && removals * (double) trace.bursts().operationsInASecond() * searched >= NOTABLE_SEARCHES) {
            add(
                    Kind.SLOW_CANCEL,
                    "Avoid the JDK's PriorityQueue and DelayQueue here: they would search about "
                            + Units.number(searched) + " timers for each cancel or move.");
        }
    }

    private void coarseTick() {
        long tick = service.tickNanos();
        if (tick > FINE_TICK_NANOS && total.delays().quantile(NOTABLE_SHARE) < LEAST_TICKS_PER_DELAY * tick) {
            add(
                    Kind.COARSE_TICK,
                    "The tick is too coarse: it is " + time(tick) + ", and a tenth of the timeouts are "
                            + time(total.delays().quantile(NOTABLE_SHARE)) + " or less. Use a finer tick"
                            + (service.kind() == RecordedService.Kind.HASHED_WHEEL_TIMER
                                    ? ", or NettyTimer, which is exact."
                                    : "."));
        }
    }

    private Optional<Origin> mostOf(ToLongFunction<Origin> count) {
        return activity.origins().stream()
                .filter(origin -> count.applyAsLong(origin) > 0)
                .max(Comparator.comparingLong(count));
    }

    private void add(Kind kind, String text) {
        findings.add(new Finding(kind, text));
    }

    private static String task(String name) {
        return name.isEmpty() ? "A task" : name;
    }

    private static String time(long nanos) {
        return Units.longDuration((double) nanos);
    }
}
