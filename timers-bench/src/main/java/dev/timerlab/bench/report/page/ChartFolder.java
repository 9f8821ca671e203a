package dev.timerlab.bench.report.page;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The {@code charts} folder. It lists the files that it drew, so that the next report removes those and no others. */
final class ChartFolder {

    private static final String LIST = "charts/.drawn";
    private static final Pattern CHART = Pattern.compile("[a-z0-9_-]+\\.(png|svg)");

    private ChartFolder() {}

    /** Takes the content of each file, by its name. */
    static void replace(Path dir, Map<String, byte[]> charts) {
        Path list = dir.resolve(LIST);
        try {
            List<String> earlier =
                    Files.exists(list) ? Files.readAllLines(list, StandardCharsets.ISO_8859_1) : List.of();
            for (String name : earlier) {
                if (CHART.matcher(name).matches() && !charts.containsKey(name)) {
                    Files.deleteIfExists(list.resolveSibling(name));
                }
            }
        } catch (IOException problem) {
            throw new BadInputException("cannot remove the earlier charts: " + problem.getMessage(), problem);
        }
        WholeFiles.write(list, String.join("\n", charts.keySet()) + "\n");
        charts.forEach((name, content) -> WholeFiles.write(list.resolveSibling(name), content));
    }
}
