package dev.timerlab.bench.advice;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.advice.RecordedService.Kind;
import dev.timerlab.bench.trace.Op;
import dev.timerlab.bench.trace.Trace;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a trace shows to be wrong with the way that its service is set up or used. Each finding is a paragraph. */
final class Findings {
    /** Fewer cancelled timers than this are not worth a remark. */
    private static final int LEAST_PILE = 100;

    /** The share of the timers that a finding must concern. */
    private static final double NOTABLE_SHARE = 0.1;

    /** A tick is too coarse for a timeout if it can add half of the delay or more. */
    private static final int LEAST_TICKS_PER_DELAY = 2;

    private static final double BUSY_TICKS_PER_SECOND = 500;

    /** A search of an array takes about a nanosecond per element, so this many per second take 1% of a core. */
    private static final double NOTABLE_SEARCHES = 1e7;

    private Findings() {}

    static List<String> of(Trace trace, TraceDescription description, RecordedService service) {
        return Stream.of(
                        service.keepsCancelled() ? pile(trace, service) : Optional.<String>empty(),
                        coarseTick(description, service),
                        idleTicks(description, service),
                        linearSearch(description, service))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> pile(Trace trace, RecordedService service) {
        int most = mostCancelledButHeld(trace);
        if (most < Math.max(LEAST_PILE, NOTABLE_SHARE * trace.peakLive())) {
            return Optional.empty();
        }
        String remedy = service.kind() == Kind.UTIL_TIMER
                ? "Call purge() from time to time, or move to a scheduler that removes them."
                : "Remove-on-cancel is off. Call setRemoveOnCancelPolicy(true), or use TimerScheduler, which always removes them.";
        return Optional.of("Cancelled tasks pile up: up to " + Units.count(most)
                + " can stay in the queue until their deadlines, beside at most "
                + Units.count(trace.peakLive(), "live timer") + ". " + remedy);
    }

    /** The cancels at a recording's last instant are left out, since they are those of the service's shutdown. */
    private static int mostCancelledButHeld(Trace trace) {
        long[] deadlines = new long[trace.timers()];
        TimerQueue<Boolean> held = TimerQueues.create();
        int most = 0;
        for (int row = 0; trace.time(row) < trace.time(trace.rows() - 1); row++) {
            if (trace.op(row) == Op.CANCEL) {
                held.schedule(deadlines[trace.timer(row)], true);
                held.expire(trace.time(row), due -> {});
                most = Math.max(most, held.size());
            } else if (trace.op(row) != Op.POLL) {
                deadlines[trace.timer(row)] = trace.deadline(row);
            }
        }
        return most;
    }

    private static Optional<String> coarseTick(TraceDescription trace, RecordedService service) {
        long tick = service.tick().toNanos();
        long shortDelay = trace.delayQuantile(NOTABLE_SHARE);
        if (tick <= Duration.ofMillis(1).toNanos() || shortDelay >= LEAST_TICKS_PER_DELAY * tick) {
            return Optional.empty();
        }
        return Optional.of("The tick is too coarse for these timeouts: it is " + Units.duration((double) tick)
                + ", so a timeout can fire that much too late, and a tenth of the delays are "
                + Units.duration((double) shortDelay) + " or less (the median is "
                + Units.longDuration((double) trace.delayQuantile(0.5))
                + "). Use a finer tick, or NettyTimer, which has none.");
    }

    private static Optional<String> idleTicks(TraceDescription trace, RecordedService service) {
        double ticks =
                service.tick().isZero() ? 0 : 1e9 / (double) service.tick().toNanos();
        if (ticks < BUSY_TICKS_PER_SECOND || (double) trace.bursts().operationsInASecond() > NOTABLE_SHARE * ticks) {
            return Optional.empty();
        }
        return Optional.of("The wheel's thread wakes " + Units.number(ticks) + " times per second, for at most "
                + Units.count(trace.bursts().operationsInASecond(), "operation")
                + " per second. Use a coarser tick, or NettyTimer, which sleeps until a timer is due.");
    }

    private static Optional<String> linearSearch(TraceDescription trace, RecordedService service) {
        double removals = (double) (trace.cancels() + trace.reschedules()) / (double) trace.operations();
        double searched = trace.live().mean() / 2;
        if (service.kind() != Kind.QUEUE
                || removals * (double) trace.bursts().operationsInASecond() * searched < NOTABLE_SEARCHES) {
            return Optional.empty();
        }
        return Optional.of("Avoid the JDK's PriorityQueue and DelayQueue here: they would search about "
                + Units.number(searched) + " timers for each cancel or move.");
    }
}
