package dev.timerlab.bench.advice;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.harness.subject.Geometry;
import dev.timerlab.bench.harness.subject.Load;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.trace.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The subjects that are worth timing on a trace. None can fire later than is allowed.
 *
 * @param notes what was left out that a reader would expect, and why
 */
record Shortlist(List<String> subjects, List<String> notes) {
    static final String NETTY = "netty-heap";
    static final String JDK_HEAP = "jdk-priority-queue";
    static final String JDK_TREE = "jdk-treemap";

    /** The peers that a reader is most likely to be using already. */
    static final List<String> COMMON_PEERS = List.of(NETTY, JDK_HEAP, JDK_TREE);

    /** Above this many live timers each JVM takes long, so the field is smaller. */
    private static final int LARGE = 100_000;

    /** The elements that the JDK's heap may search in a lap: a few seconds' worth. */
    private static final double MAX_SEARCHED = 2e9;

    private static final int MAX_TICKS_PER_OPERATION = 100;
    private static final int MAX_LAPS = 16;
    private static final int MIN_SLOTS = 16;
    private static final int FINER = 8;

    static Shortlist of(TraceDescription trace, Duration maxLateness) {
        boolean large = trace.live().peak() > LARGE;
        List<String> subjects = new ArrayList<>(List.of(Subjects.DEFAULT, "four-ary-heap"));
        List<String> notes = new ArrayList<>();
        if (!large) {
            subjects.addAll(List.of("binary-heap", "red-black-tree"));
        }
        long tick = coarsestTick(maxLateness);
        if (tick > 1) {
            subjects.add(Subjects.DEFAULT + "[tick=" + tick + "ns]");
            subjects.addAll(wheels(tick, trace.delayQuantile(0.99), large));
            if (tick >= Ranking.MILLISECOND_NS) {
                subjects.add("caffeine-wheel");
            } else {
                notes.add("caffeine-wheel was not timed: its tick is fixed at "
                        + Units.duration((double) Ranking.MILLISECOND_NS)
                        + ", which is more lateness than is allowed. --max-lateness 2ms includes it.");
            }
            long tuned = agronaTick(trace, tick);
            if (trace.durationNs() / tuned <= MAX_TICKS_PER_OPERATION * (double) trace.operations()) {
                subjects.add("agrona-wheel[tick=" + tuned + "ns]");
            } else {
                notes.add(
                        "agrona-wheel was not timed: it takes a turn every tick, and this trace is far sparser than that.");
            }
        }
        subjects.addAll(List.of(NETTY, "fastutil-heap", JDK_TREE));
        double removals = (double) (trace.reschedules() + trace.cancels())
                * Excerpt.of(trace).rows()
                / trace.rows();
        if (removals * trace.live().mean() / 2 <= MAX_SEARCHED) {
            subjects.add(JDK_HEAP);
        } else {
            notes.add(JDK_HEAP + " was not timed: it would search about "
                    + Units.number(trace.live().mean() / 2) + " timers for each cancel or move. Avoid it.");
        }
        if (maxLateness.compareTo(Duration.ofNanos(2 * Trace.COARSEST_RESOLUTION)) >= 0) {
            notes.add("No tick above " + Units.longDuration((double) tick)
                    + " was tried: a trace cannot be replayed faithfully on one.");
        }
        return new Shortlist(subjects.stream().distinct().toList(), notes);
    }

    /** Ticks are powers of two, so a millisecond allows 2^19 ns and not the wheels' default. 1 allows no wheel. */
    static long coarsestTick(Duration maxLateness) {
        Duration coarsest = Duration.ofNanos(Trace.COARSEST_RESOLUTION);
        return Math.max(
                1, Long.highestOneBit((maxLateness.compareTo(coarsest) < 0 ? maxLateness : coarsest).toNanos()));
    }

    /** A hashed wheel whose lap covers the delays, one that is much smaller, and hierarchies of few and many slots. */
    private static List<String> wheels(long tick, long longDelay, boolean large) {
        List<String> wheels = new ArrayList<>();
        for (long each : large || tick <= FINER ? List.of(tick) : List.of(tick, tick / FINER)) {
            long ticks = longDelay / each;
            int slots = 2 * (int) Long.highestOneBit(Math.max(MIN_SLOTS, Math.min(Geometry.MAX_SLOTS - 1, ticks)));
            boolean hashed = ticks / slots < MAX_LAPS;
            if (hashed) {
                wheels.add(wheel("hashed-wheel", each, slots));
            }
            wheels.add(wheel("hierarchical-wheel", each, 4096));
            if (each == tick && !large) {
                if (hashed) {
                    wheels.add(wheel("hashed-wheel", each, slots / MAX_LAPS));
                }
                wheels.add(wheel("hierarchical-wheel", each, 64));
            }
        }
        return wheels.stream().sorted().toList();
    }

    /** The tick that its tuning picks. Where that is at its own ceiling, it gets all the lateness that ours do. */
    private static long agronaTick(TraceDescription trace, long allowed) {
        long tuned = Subjects.named("agrona-wheel")
                .create(new Load(trace.live().peak(), trace.delayQuantile(0.5)))
                .resolution();
        return tuned >= Ranking.MILLISECOND_NS ? allowed : Math.max(2, Math.min(allowed, tuned));
    }

    private static String wheel(String base, long tick, int slots) {
        return base + "[tick=" + tick + "ns slots=" + slots + "]";
    }
}
