package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Shape;
import dev.timerlab.bench.result.RunKind;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * The colours and markers of the subjects. The colours are from Okabe and Ito's and Paul Tol's sets for colour-blind readers, with a few
 * more. No two queues share a marker, so that a chart also reads in grey. The library's are solid; others are hollow.
 */
public final class Looks {
    private static final Map<String, Look> QUEUES = Map.ofEntries(
            Map.entry("radix-wheel", new Look(0xD55E00, Shape.STAR, true)),
            Map.entry("red-black-tree", new Look(0x882255, Shape.UP, true)),
            Map.entry("binary-heap", new Look(0x56B4E9, Shape.CIRCLE, true)),
            Map.entry("four-ary-heap", new Look(0x0072B2, Shape.SQUARE, true)),
            Map.entry("skip-list", new Look(0xCC79A7, Shape.DOWN, true)),
            Map.entry("hashed-wheel", new Look(0xE69F00, Shape.DIAMOND, true)),
            Map.entry("hierarchical-wheel", new Look(0x009E73, Shape.RIGHT, true)),
            Map.entry("netty-heap", new Look(0x000000, Shape.CIRCLE, false)),
            Map.entry("agrona-wheel", new Look(0x332288, Shape.DIAMOND, false)),
            Map.entry("caffeine-wheel", new Look(0x8B4513, Shape.HEXAGON, false)),
            Map.entry("kafka-wheel", new Look(0xEE3377, Shape.LOZENGE, false)),
            Map.entry("fastutil-heap", new Look(0x0099BB, Shape.FLAT_LOZENGE, false)),
            Map.entry("jdk-treemap", new Look(0x117733, Shape.UP, false)),
            Map.entry("jdk-priority-queue", new Look(0x999933, Shape.SQUARE, false)),
            Map.entry("unsorted-list", new Look(0xAA4499, Shape.DOWN, false)),
            Map.entry("radix-wheel[tick=2ms]", new Look(0xA63603, Shape.STAR, false)),
            Map.entry("fifo-list", new Look(0x6A3D9A, Shape.HEXAGRAM, false)),
            Map.entry("no-op", Look.FLOOR));

    private static final Map<String, Look> SERVICES = Map.ofEntries(
            Map.entry("loop-park", new Look(0x0072B2, Shape.CIRCLE, true)),
            Map.entry("loop-selector", new Look(0x56B4E9, Shape.SQUARE, true)),
            Map.entry("loop-timerfd", new Look(0x009E73, Shape.UP, true)),
            Map.entry("loop-timerfd-selector", new Look(0xCC79A7, Shape.DOWN, true)),
            Map.entry("timer-scheduler", new Look(0xD55E00, Shape.PENTAGON, true)),
            Map.entry("netty-timer", new Look(0xE69F00, Shape.DIAMOND, true)),
            Map.entry("loop-park-1ms", new Look(0x004488, Shape.HEXAGON, true)),
            Map.entry("timer-scheduler-1ms", new Look(0xA63603, Shape.LOZENGE, true)),
            Map.entry("netty-timer-1ms", new Look(0x997700, Shape.FLAT_LOZENGE, true)),
            Map.entry("sleep-poll", new Look(0x888888, Shape.RIGHT, false)),
            Map.entry("jdk-executor", new Look(0x000000, Shape.CIRCLE, false)),
            Map.entry("jdk-executor-default", new Look(0x999933, Shape.SQUARE, false)),
            Map.entry("fork-join-pool", new Look(0x117733, Shape.UP, false)),
            Map.entry("hashed-wheel-timer-100ms", new Look(0xAA4499, Shape.DOWN, false)),
            Map.entry("hashed-wheel-timer-1ms", new Look(0x332288, Shape.DIAMOND, false)),
            Map.entry("kafka-timer", new Look(0x882255, Shape.LEFT, false)),
            Map.entry("floor", new Look(0x888888, Shape.HEXAGON, false)));

    private Looks() {}

    /** A look for each name. Variants, plugin queues and any other names get ones that no known subject has. */
    public static Map<String, Look> of(Collection<String> names) {
        return Look.assign(names, QUEUES);
    }

    /** A queue that takes part in a latency run keeps the look that it has in the matrix. */
    static Map<String, Look> of(RunKind kind, Collection<String> names) {
        Map<String, Look> known = new HashMap<>(QUEUES);
        if (kind == RunKind.LATENCY) {
            known.putAll(SERVICES);
        }
        return Look.assign(names, known);
    }
}
