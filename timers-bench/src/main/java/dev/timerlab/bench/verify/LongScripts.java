package dev.timerlab.bench.verify;

import dev.timerlab.bench.verify.Step.Action;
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
            scripts.add(ScriptBuilder.script(s -> s.repeat(size, r -> r.schedule(1, ScriptTime.rising(0, tick)))
                    .repeat(size, r -> r.schedule(2, ScriptTime.rising(0, -tick)))
                    .repeat(size, r -> r.expire(ScriptTime.rising(0, tick)).add(Action.NEXT_POLL_TIME))
                    .drain()));
            scripts.add(ScriptBuilder.script(s -> s.repeat(size, r -> r.schedule(1, ScriptTime.rising(0, 1_000)))
                    .add(Action.CLEAR)
                    .inspect()
                    .repeat(size, r -> r.schedule(2, 10))
                    .repeat(size, r -> r.probe(ScriptId.of(1)))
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
        ScriptTime[] scattered = random.longs(3, 1, span + 1)
                .mapToObj(step -> new ScriptTime(base, step, span))
                .toArray(ScriptTime[]::new);
        ScriptId some = ScriptId.of(1).every(size / part + 1);
        return ScriptBuilder.script(s -> s.repeat(size, r -> r.schedule(1, scattered[0]))
                .inspect()
                .repeat(part, r -> r.reschedule(some, scattered[1]).deadline(some))
                .repeat(part, r -> r.cancel(ScriptId.of(1).every(37)))
                .inspect()
                .expire(base + span / 3)
                .repeat(part, r -> r.schedule(2, scattered[2]).poll(base + span / 2))
                .drain()
                .repeat(part, r -> r.schedule(3, scattered[0]).cancel(some))
                .drain());
    }

    /**
     * Reuses the same storage many times, and checks that an ended timer's id stays invalid and that ties stay in
     * order.
     */
    static List<Script> reuse() {
        ScriptId dead = ScriptId.of(1);
        return List.of(
                reuse(PAST_16_BITS, r -> r.schedule(2, 10).probe(dead).cancel(2)),
                reuse(PAST_16_BITS, r -> r.schedule(2, 10).cancel(dead).add(Action.CLEAR)),
                reuse(PAST_16_BITS, r -> r.schedule(2, 10).cancel(dead).poll(Long.MAX_VALUE)),
                ScriptBuilder.script(s -> s.schedule(1, 10)
                        .repeat(PAST_16_BITS, r -> r.schedule(2, 10).poll(Long.MAX_VALUE))
                        .drain()),
                ScriptBuilder.script(s -> s.scheduleAll(10, 10)
                        .repeat(PAST_16_BITS, r -> r.reschedule(ScriptId.of(1), ScriptTime.rising(10, 1)))
                        .reschedule(1, 10)
                        .drain()),
                reuse(PAST_20_BITS, r -> r.schedule(2, 10).cancel(2)));
    }

    private static Script reuse(int rounds, Consumer<ScriptBuilder> body) {
        return ScriptBuilder.script(
                s -> s.schedule(1, 10).cancel(1).repeat(rounds, body).drain());
    }

    /**
     * Keeps a few timers pending through many operations. The earliest timer never changes, so a queue that discards
     * cancelled entries only when they reach the front will be seen to leak.
     */
    static List<Script> memory(long resolution) {
        long tick = Math.min(resolution, 1L << 30);
        ScriptTime later = ScriptTime.rising(HOUR, tick);
        List<Consumer<ScriptBuilder>> loops = List.of(
                r -> r.schedule(3, later).cancel(3),
                r -> r.reschedule(ScriptId.of(2), later),
                r -> r.reschedule(ScriptId.of(2), ScriptTime.rising(Long.MAX_VALUE / 2, -tick)),
                r -> r.schedule(3, ScriptTime.rising(-(1L << 51), tick))
                        .poll(ScriptTime.rising(tick - (1L << 51), tick)),
                r -> r.schedule(3, later).add(Action.CLEAR));
        return loops.stream()
                .map(loop ->
                        ScriptBuilder.script(s -> s.scheduleAll(HOUR / 2, HOUR).leakLoop(loop)))
                .toList();
    }
}
