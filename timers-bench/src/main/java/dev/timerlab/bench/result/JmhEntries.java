package dev.timerlab.bench.result;

import com.fasterxml.jackson.databind.JsonNode;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The entries of {@code jmh.json}, which a merge carries over untouched. */
final class JmhEntries {
    static final String FILE = "jmh.json";

    private JmhEntries() {}

    /** A folder's entries for some comparisons; none if it has no such file. */
    static List<JsonNode> read(RunFolder folder, Set<Comparison> wanted) {
        Path file = folder.dir().resolve(FILE);
        if (Files.notExists(file)) {
            return List.of();
        }
        try {
            JsonNode entries = Json.tree(file, WholeFiles.read(file));
            if (!entries.isArray()
                    || !entries.valueStream()
                            .allMatch(entry -> comparison(entry).size() > 0)) {
                throw new BadInputException(file + " is damaged: it is not a list of JMH's results");
            }
            return entries.valueStream()
                    .filter(entry -> wanted.contains(comparison(entry)))
                    .toList();
        } catch (BadInputException problem) {
            throw new BadInputException(problem.getMessage() + "; delete it to go on without its entries", problem);
        }
    }

    private static Comparison comparison(JsonNode entry) {
        JsonNode params = entry.path("params");
        return new Comparison(
                params.path("workload").asText(),
                params.path("size").asInt(),
                params.path("gc").asText());
    }
}
