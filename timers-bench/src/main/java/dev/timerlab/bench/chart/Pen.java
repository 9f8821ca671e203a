package dev.timerlab.bench.chart;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Terminal;
import java.awt.Color;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The kinds of text in a chart. */
public enum Pen {
    TITLE(Font.BOLD, 15, 0x1B1F24),
    STRONG(Font.BOLD, 12, 0x1B1F24),
    PLAIN(Font.PLAIN, 12, 0x1B1F24),
    SMALL(Font.PLAIN, 11, 0x1B1F24),
    LOSS(Font.BOLD, 11, 0xB3261E),
    QUIET(Font.PLAIN, 11, 0x57606A);

    private final int style;
    private final float size;
    private final int rgb;

    Pen(int style, float size, int rgb) {
        this.style = style;
        this.size = size;
        this.rgb = rgb;
    }

    Font font() {
        return new Font(Font.SANS_SERIF, style, 1).deriveFont(size);
    }

    Color colour() {
        return new Color(rgb);
    }

    /** Throws a {@link BadInputException} if Java finds no font. */
    public double width(String text) {
        try {
            return font().getStringBounds(Terminal.oneLine(text), new FontRenderContext(null, true, true))
                    .getWidth();
        } catch (LinkageError | InternalError | RuntimeException missing) {
            // What is thrown depends on the JDK and on which piece is missing.
            throw new BadInputException(
                    "cannot draw charts, because Java finds no font. Install fontconfig, FreeType and a font (on Debian or"
                            + " Ubuntu: apt install fontconfig fonts-dejavu-core libharfbuzz0b). Stored results are safe, and"
                            + " 'timerlab report' on a run's folder will then draw them.",
                    missing);
        }
    }

    /** Cuts the middle out of a text that is too wide, since both its ends tend to matter. */
    public String fit(String text, double room) {
        int[] letters = text.codePoints().toArray();
        String fitted = text;
        for (int kept = Math.min(letters.length / 2, 100); kept > 0 && width(fitted) > room; kept--) {
            fitted = new String(letters, 0, kept) + "…" + new String(letters, letters.length - kept, kept);
        }
        return fitted;
    }

    /** Breaks a text into lines, after its spaces and hyphens, and before a bracket. A word that is too wide breaks as a class's name would. */
    public List<String> wrap(String text, double room) {
        List<String> lines = new ArrayList<>();
        String line = "";
        for (String word : text.split("(?<=[ -])|(?=\\[)", -1)) {
            for (String piece :
                    width(word.strip()) > room ? word.split("(?<=[.=$_])|(?=\\p{Lu})", -1) : new String[] {word}) {
                if (!line.isEmpty() && width((line + piece).strip()) > room) {
                    lines.add(line);
                    line = "";
                }
                line += piece;
            }
        }
        lines.add(line);
        return lines.stream().map(each -> fit(each.strip(), room)).toList();
    }

    /** The same in at most {@code most} lines, with the middle left out if need be. */
    public List<String> wrap(String text, double room, int most) {
        List<String> lines = wrap(text, room);
        return lines.size() <= most
                ? lines
                : Stream.of(
                                lines.subList(0, most / 2),
                                List.of("…"),
                                lines.subList(lines.size() - (most - 1) / 2, lines.size()))
                        .flatMap(List::stream)
                        .toList();
    }
}
