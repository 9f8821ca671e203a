package dev.timerlab.agent.output;

import dev.timerlab.internal.recording.TraceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table of what a recording found, with the busiest service first. */
public final class Summary {
    private static final List<String> HEADINGS = List.of("File", "Set", "Fired", "Cancelled", "Thread", "Service");
    private static final int MOST_LINES = 1000;
    private static final int BRIEF_LINES = 20;

    record Line(
            String file,
            long scheduled,
            long fired,
            long cancelled,
            @Nullable String thread,
            String className) {
        List<String> cells() {
            return List.of(
                    file,
                    Long.toString(scheduled),
                    Long.toString(fired),
                    Long.toString(cancelled),
                    thread == null ? "-" : printable(thread),
                    printable(className));
        }
    }

    /** The busiest services so far, in order. */
    private final List<Line> lines = new ArrayList<>();

    private int services;

    public boolean isEmpty() {
        return services == 0;
    }

    public String whole() {
        return text(MOST_LINES);
    }

    /** A table that fits a screen. */
    public String brief() {
        return text(BRIEF_LINES);
    }

    void add(Line line) {
        int place = lines.size();
        while (place > 0 && lines.get(place - 1).scheduled() < line.scheduled()) {
            place--;
        }
        lines.add(place, line);
        services++;
        if (lines.size() > MOST_LINES) {
            lines.remove(MOST_LINES);
        }
    }

    private String text(int mostLines) {
        if (isEmpty()) {
            return "No timer was set in a service that the agent records.\n";
        }
        List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
        lines.stream().limit(mostLines).forEach(line -> rows.add(line.cells()));
        int more = services - mostLines;
        return aligned(rows) + (more > 0 ? "The folder has " + more + " more traces, with fewer timers.\n" : "");
    }

    private static String aligned(List<List<String>> rows) {
        Object[] widths = IntStream.range(0, HEADINGS.size() - 1)
                .mapToObj(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        String format = String.format(Locale.ROOT, "%%-%ss  %%%ss  %%%ss  %%%ss  %%-%ss  %%s\n", widths);
        return rows.stream()
                .map(row -> String.format(Locale.ROOT, format, row.toArray()))
                .collect(Collectors.joining());
    }

    private static String printable(String name) {
        return name.substring(0, Math.min(name.length(), TraceText.LONGEST_NOTE))
                .replaceAll("\\p{C}", "?");
    }
}
