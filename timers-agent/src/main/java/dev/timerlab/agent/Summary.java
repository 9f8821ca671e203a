package dev.timerlab.agent;

import dev.timerlab.agent.Service.Counts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The table of what a recording found, with the busiest service first, and remarks below it. */
record Summary(List<Counts> services, List<String> remarks) {
    private static final List<String> HEADINGS = List.of("File", "Set", "Fired", "Cancelled", "Thread", "Service");
    private static final int BRIEF_ROWS = 20;

    String whole() {
        return text(services.size(), "");
    }

    /** A table that fits a screen. The file has the whole one. */
    String brief(Path file) {
        int more = services.size() - BRIEF_ROWS;
        return text(BRIEF_ROWS, more > 0 ? file + " lists " + more + " more.\n" : "");
    }

    private String text(int mostRows, String belowTable) {
        List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
        services.stream()
                .sorted(Comparator.comparingLong(Counts::scheduled).reversed())
                .limit(mostRows)
                .forEach(counts -> rows.add(row(counts)));
        return (services.isEmpty() ? "No timer was set.\n" : aligned(rows))
                + belowTable
                + remarks.stream().map(remark -> remark + "\n").collect(Collectors.joining());
    }

    private static List<String> row(Counts counts) {
        return List.of(
                counts.file(),
                Long.toString(counts.scheduled()),
                Long.toString(counts.fired()),
                Long.toString(counts.cancelled()),
                Objects.requireNonNullElse(counts.thread(), "-").replaceAll("\\p{C}", "?"),
                counts.className());
    }

    private static String aligned(List<List<String>> rows) {
        Object[] widths = IntStream.range(0, HEADINGS.size() - 1)
                .mapToObj(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        String format = "%%-%ss  %%%ss  %%%ss  %%%ss  %%-%ss  %%s\n".formatted(widths);
        return rows.stream().map(row -> format.formatted(row.toArray())).collect(Collectors.joining());
    }
}
