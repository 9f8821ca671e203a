package dev.timerlab.bench.chart;

import java.awt.Color;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A subject's colour, as 0xRRGGBB, and marker. A hollow one has a dashed line, and a solid star stands out with a thick line and a bold name. */
public record Look(int rgb, Shape shape, boolean solid) {
    /** The look of a measurement that nothing can beat. Charts shade what lies beyond it. */
    public static final Look FLOOR = new Look(0x8C959F, Shape.RIGHT, false);

    /** From Paul Tol's sets for colour-blind readers. */
    private static final List<Integer> SPARE_COLOURS =
            List.of(0x44AA99, 0xCC6677, 0x6699CC, 0x997700, 0x004488, 0x994455, 0x555555);

    private static final List<Shape> SPARE_SHAPES =
            List.of(Shape.LEFT, Shape.PLUS, Shape.CROSS, Shape.PENTAGON, Shape.TRIPOD, Shape.SUN);

    /**
     * A look for each name: its fixed one, or else a spare. A spare is chosen by the name's hash, so it stays the same
     * from run to run unless another name took its marker or colour. The first 7 spares all differ in colour, the first
     * 12 in marker, and the first 84 in at least one of the two.
     */
    public static Map<String, Look> assign(Collection<String> names, Map<String, Look> fixed) {
        Map<String, Look> looks = new HashMap<>(fixed);
        int markers = 2 * SPARE_SHAPES.size();
        int[] markerUses = new int[markers];
        int[] colourUses = new int[SPARE_COLOURS.size()];
        int[] uses = new int[markers * colourUses.length];
        for (String name : new TreeSet<>(names)) {
            if (!fixed.containsKey(name)) {
                // The counts of markers and colours share no factor, so each number stands for another pair.
                int spare = IntStream.range(0, uses.length)
                        .mapToObj(step -> Math.floorMod((long) name.hashCode() + step, uses.length))
                        .min(Comparator.<Integer>comparingInt(i -> uses[i])
                                .thenComparingInt(i -> markerUses[i % markers])
                                .thenComparingInt(i -> i % markers / SPARE_SHAPES.size())
                                .thenComparingInt(i -> colourUses[i % colourUses.length]))
                        .orElseThrow();
                uses[spare]++;
                markerUses[spare % markers]++;
                colourUses[spare % colourUses.length]++;
                looks.put(
                        name,
                        new Look(
                                SPARE_COLOURS.get(spare % colourUses.length),
                                SPARE_SHAPES.get(spare % SPARE_SHAPES.size()),
                                spare % markers < SPARE_SHAPES.size()));
            }
        }
        return Map.copyOf(looks);
    }

    /** The {@linkplain Canvas#tagged tag} of all that a chart shows about one subject. */
    public static Map<String, String> tag(String subject) {
        return Map.of("subject", subject);
    }

    /** What to write the subject's name with. */
    public Pen pen() {
        return standsOut() ? Pen.STRONG : Pen.PLAIN;
    }

    /** The colour as {@code #rrggbb}. */
    public String css() {
        return css(rgb);
    }

    /** The marker as an SVG polygon, within 1.5 of the origin. */
    public String svg() {
        String points = shape.corners().stream()
                .map(corner -> String.format(Locale.ROOT, "%.2f,%.2f", corner.x(), corner.y()))
                .collect(Collectors.joining(" "));
        return "<polygon points=\"" + points + "\" fill=\"" + (solid ? css() : "#fff") + "\" stroke=\"" + css()
                + "\" stroke-width=\"" + (solid ? "0.15" : "0.3") + "\"/>";
    }

    static String css(int rgb) {
        return String.format(Locale.ROOT, "#%06x", rgb & 0xFFFFFF);
    }

    boolean standsOut() {
        return shape == Shape.STAR && solid;
    }

    Color colour() {
        return new Color(rgb);
    }
}
