package dev.timerlab.bench.verify;

import dev.timerlab.bench.verify.Step.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Scripts for faults that need thousands of timers or operations. They are loops, so they still print in a few lines. */
final class LongScripts {
    /** Enough to wrap a counter of 16 bits. */
    private static final int PAST_16_BITS = 70_000;

    private static final int PAST_20_BITS = 1_100_000;
    private static final long HOUR = 3_600_000_000_000L;

    private LongScripts() {}

    static List<Script> crowds(long resolution, SplittableRandom random) {
        long tick = Math.min(resolution, 1L << 30);
        List<Script> scripts = new ArrayList<>();
        for (int size : new int[] {300, 1_200, 5_000}) {
            for (long span : new long[] {1, 101 * tick, 1_000_003 * tick, 60_000_000_019L, (1L << 50) - 27}) {
                scripts.add(crowd(size, span, random));
            }
            scripts.add(Steps.script(s -> s.repeat(size, r -> r.schedule(1, Time.rising(0, tick)))
                    .repeat(size, r -> r.schedule(2, Time.rising(0, -tick)))
                    .repeat(size, r -> r.expire(Time.rising(0, tick)).add(Op.NEXT_POLL_TIME))
                    .drain()));
            scripts.add(Steps.script(s -> s.repeat(size, r -> r.schedule(1, Time.rising(0, 1_000)))
                    .add(Op.CLEAR)
                    .look()
                    .repeat(size, r -> r.schedule(2, 10))
                    .repeat(size, r -> r.probe(Id.of(1)))
                    .drain()));
        }
        scripts.add(crowd(20_000, 60_000_000_019L, random));
        scripts.add(crowd(PAST_16_BITS, 10_000_000_019L, random));
        return scripts;
    }

    /** Fills a queue, then moves, cancels, fires and refills parts of it. */
    private static Script crowd(int size, long span, SplittableRandom random) {
        int part = Math.min(size / 2, 4_000);
        long base = random.nextBoolean() ? 0 : -span / 2;
        Time[] scattered = random.longs(3, 1, span + 1)
                .mapToObj(step -> new Time(base, step, span))
                .toArray(Time[]::new);
        Id some = Id.of(1).every(size / part + 1);
        return Steps.script(s -> s.repeat(size, r -> r.schedule(1, scattered[0]))
                .look()
                .repeat(part, r -> r.reschedule(some, scattered[1]).deadline(some))
                .repeat(part, r -> r.cancel(Id.of(1).every(37)))
                .look()
                .expire(base + span / 3)
                .repeat(part, r -> r.schedule(2, scattered[2]).poll(base + span / 2))
                .drain()
                .repeat(part, r -> r.schedule(3, scattered[0]).cancel(some))
                .drain());
    }

    /** Uses the same storage again and again, while an early id stays dead and ties stay in order. */
    static List<Script> reuse() {
        Id dead = Id.of(1);
        return List.of(
                reuse(PAST_16_BITS, r -> r.schedule(2, 10).probe(dead).cancel(2)),
                reuse(PAST_16_BITS, r -> r.schedule(2, 10).cancel(dead).add(Op.CLEAR)),
                reuse(PAST_16_BITS, r -> r.schedule(2, 10).cancel(dead).poll(Long.MAX_VALUE)),
                Steps.script(s -> s.schedule(1, 10)
                        .repeat(PAST_16_BITS, r -> r.schedule(2, 10).poll(Long.MAX_VALUE))
                        .drain()),
                Steps.script(s -> s.scheduleAll(10, 10)
                        .repeat(PAST_16_BITS, r -> r.reschedule(Id.of(1), Time.rising(10, 1)))
                        .reschedule(1, 10)
                        .drain()),
                reuse(PAST_20_BITS, r -> r.schedule(2, 10).cancel(2)));
    }

    private static Script reuse(int rounds, Consumer<Steps> body) {
        return Steps.script(
                s -> s.schedule(1, 10).cancel(1).repeat(rounds, body).drain());
    }

    /** Keeps a few timers alive through endless operations. The earliest stays put, so tombstones never surface. */
    static List<Script> memory(long resolution) {
        long tick = Math.min(resolution, 1L << 30);
        Time later = Time.rising(HOUR, tick);
        List<Consumer<Steps>> loops = List.of(
                r -> r.schedule(3, later).cancel(3),
                r -> r.reschedule(Id.of(2), later),
                r -> r.reschedule(Id.of(2), Time.rising(Long.MAX_VALUE / 2, -tick)),
                r -> r.schedule(3, Time.rising(-(1L << 51), tick)).poll(Time.rising(tick - (1L << 51), tick)),
                r -> r.schedule(3, later).add(Op.CLEAR));
        return loops.stream()
                .map(loop -> Steps.script(s -> s.scheduleAll(HOUR / 2, HOUR).weigh(loop)))
                .toList();
    }
}
