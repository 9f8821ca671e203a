package dev.timerlab.bench.chart;

import java.util.List;
import java.util.stream.IntStream;

/** A marker: a polygon about the origin. Every second corner is pulled in to {@code waist}, which makes a star of it. */
public enum Shape {
    CIRCLE(24, 0, 0.85, 1),
    SQUARE(4, 45, 1.08, 1),
    DIAMOND(4, 0, 1.1, 1),
    UP(3, 0, 1.15, 1),
    RIGHT(3, 90, 1.15, 1),
    DOWN(3, 180, 1.15, 1),
    LEFT(3, 270, 1.15, 1),
    STAR(10, 0, 1.5, 0.48),
    PLUS(8, 0, 1.3, 0.4),
    CROSS(8, 45, 1.3, 0.4),
    PENTAGON(5, 0, 1.05, 1),
    TRIPOD(6, 0, 1.35, 0.28),
    SUN(16, 0, 1.25, 0.55),
    HEXAGON(6, 30, 1.15, 1),
    HEXAGRAM(12, 0, 1.3, 0.58),
    LOZENGE(4, 0, 1.4, 0.45),
    FLAT_LOZENGE(4, 90, 1.4, 0.45);

    private final int corners;
    private final int degrees;
    private final double radius;
    private final double waist;

    Shape(int corners, int degrees, double radius, double waist) {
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
