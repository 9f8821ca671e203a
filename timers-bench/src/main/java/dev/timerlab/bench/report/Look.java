package dev.timerlab.bench.report;

import java.awt.Color;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A subject's colour and marker. The colours are from Okabe and Ito's and Paul Tol's sets for colour-blind readers, and
 * no two known subjects share a marker, so that a chart also reads in grey. The library's are solid; others are hollow.
 */
record Look(int rgb, Outline outline, boolean solid) {
    private static final Look DEFAULT_QUEUE = new Look(0xD55E00, Outline.STAR, true);
    private static final Map<String, Look> KNOWN = Map.ofEntries(
            Map.entry("radix-wheel", DEFAULT_QUEUE),
            Map.entry("red-black-tree", new Look(0x882255, Outline.UP, true)),
            Map.entry("binary-heap", new Look(0x56B4E9, Outline.CIRCLE, true)),
            Map.entry("four-ary-heap", new Look(0x0072B2, Outline.SQUARE, true)),
            Map.entry("skip-list", new Look(0xCC79A7, Outline.DOWN, true)),
            Map.entry("hashed-wheel", new Look(0xE69F00, Outline.DIAMOND, true)),
            Map.entry("hierarchical-wheel", new Look(0x009E73, Outline.RIGHT, true)),
            Map.entry("netty-heap", new Look(0x000000, Outline.CIRCLE, false)),
            Map.entry("agrona-wheel", new Look(0x332288, Outline.DIAMOND, false)),
            Map.entry("jdk-treemap", new Look(0x117733, Outline.UP, false)),
            Map.entry("jdk-priority-queue", new Look(0x999933, Outline.SQUARE, false)),
            Map.entry("unsorted-list", new Look(0xAA4499, Outline.DOWN, false)),
            Map.entry("no-op", new Look(0x888888, Outline.RIGHT, false)));
    private static final List<Integer> SPARE_COLOURS = List.of(0x44AA99, 0xCC6677, 0x6699CC, 0x997700, 0x004488);
    private static final List<Outline> SPARE_OUTLINES = List.of(Outline.LEFT, Outline.PLUS, Outline.CROSS);

    /** A polygon about the origin. Every second corner is pulled in to {@code waist}, which makes a star of it. */
    enum Outline {
        CIRCLE(24, 0, 0.85, 1),
        SQUARE(4, 45, 1.08, 1),
        DIAMOND(4, 0, 1.1, 1),
        UP(3, 0, 1.15, 1),
        RIGHT(3, 90, 1.15, 1),
        DOWN(3, 180, 1.15, 1),
        LEFT(3, 270, 1.15, 1),
        STAR(10, 0, 1.5, 0.48),
        PLUS(8, 0, 1.3, 0.4),
        CROSS(8, 45, 1.3, 0.4);

        private final int corners;
        private final int degrees;
        private final double radius;
        private final double waist;

        Outline(int corners, int degrees, double radius, double waist) {
            this.corners = corners;
            this.degrees = degrees;
            this.radius = radius;
            this.waist = waist;
        }

        List<Point> corners() {
            return IntStream.range(0, corners)
                    .mapToObj(corner -> {
                        double angle = Math.toRadians(degrees + 360.0 * corner / corners);
                        double reach = corner % 2 == 0 ? radius : radius * waist;
                        return new Point(reach * StrictMath.sin(angle), -reach * StrictMath.cos(angle));
                    })
                    .toList();
        }
    }

    /** Any other name gets a look that depends on the name alone, with an outline that no known subject has. */
    static Look of(String subject) {
        int hash = subject.hashCode();
        return KNOWN.getOrDefault(
                subject,
                new Look(
                        SPARE_COLOURS.get(Math.floorMod(hash, SPARE_COLOURS.size())),
                        SPARE_OUTLINES.get(Math.floorMod(hash, SPARE_OUTLINES.size())),
                        true));
    }

    boolean standsOut() {
        return equals(DEFAULT_QUEUE);
    }

    Color colour() {
        return new Color(rgb);
    }

    /** Names the marker's symbol in the page. */
    String id() {
        return outline.name().toLowerCase(Locale.ROOT) + "-" + Integer.toHexString(rgb);
    }

    String css() {
        return String.format(Locale.ROOT, "#%06x", rgb);
    }

    String svgPoints() {
        return outline.corners().stream()
                .map(corner -> String.format(Locale.ROOT, "%.2f,%.2f", corner.x(), corner.y()))
                .collect(Collectors.joining(" "));
    }
}
