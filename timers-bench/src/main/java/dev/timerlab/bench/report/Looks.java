package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Shape;
import java.util.Collection;
import java.util.Map;

/**
 * The colours and markers of the matrix's subjects. The colours are from Okabe and Ito's and Paul Tol's sets for colour-blind readers, and
 * no two share a marker, so that a chart also reads in grey. The library's are solid; others are hollow.
 */
public final class Looks {
    private static final Map<String, Look> KNOWN = Map.ofEntries(
            Map.entry("radix-wheel", new Look(0xD55E00, Shape.STAR, true)),
            Map.entry("red-black-tree", new Look(0x882255, Shape.UP, true)),
            Map.entry("binary-heap", new Look(0x56B4E9, Shape.CIRCLE, true)),
            Map.entry("four-ary-heap", new Look(0x0072B2, Shape.SQUARE, true)),
            Map.entry("skip-list", new Look(0xCC79A7, Shape.DOWN, true)),
            Map.entry("hashed-wheel", new Look(0xE69F00, Shape.DIAMOND, true)),
            Map.entry("hierarchical-wheel", new Look(0x009E73, Shape.RIGHT, true)),
            Map.entry("netty-heap", new Look(0x000000, Shape.CIRCLE, false)),
            Map.entry("agrona-wheel", new Look(0x332288, Shape.DIAMOND, false)),
            Map.entry("jdk-treemap", new Look(0x117733, Shape.UP, false)),
            Map.entry("jdk-priority-queue", new Look(0x999933, Shape.SQUARE, false)),
            Map.entry("unsorted-list", new Look(0xAA4499, Shape.DOWN, false)),
            Map.entry("no-op", new Look(0x888888, Shape.RIGHT, false)));

    private Looks() {}

    /** A look for each name. Variants, plugin queues and any other names get ones that no known subject has. */
    public static Map<String, Look> of(Collection<String> names) {
        return Look.assign(names, KNOWN);
    }
}
