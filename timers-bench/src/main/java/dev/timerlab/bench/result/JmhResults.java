package dev.timerlab.bench.result;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.timerlab.bench.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.openjdk.jmh.util.ListStatistics;

/** A run's {@code jmh.json}: for each cell, the entry that JMH would have written had it run all the forks itself. */
public final class JmhResults {
    /** The confidence at which JMH gives its error. */
    private static final double CONFIDENCE = 0.999;

    private final Map<Cell, JsonNode> entries = new LinkedHashMap<>();

    /** Reads the file, if there is one. */
    static JmhResults read(Path file) {
        JmhResults results = new JmhResults();
        if (Files.notExists(file)) {
            return results;
        }
        try {
            JsonNode list = Json.read(file);
            if (!list.isArray()
                    || !list.valueStream()
                            .allMatch(entry -> cell(entry).comparison().size() > 0)) {
                throw new BadInputException(file + " is damaged: it is not a list of JMH's results");
            }
            list.forEach(entry -> results.entries.put(cell(entry), entry));
            return results;
        } catch (BadInputException problem) {
            throw new BadInputException(problem.getMessage() + "; delete it to continue without its entries", problem);
        }
    }

    /**
     * Adds a fork to a cell's entry, in place of any that a killed run left for the same round or a later one.
     *
     * @param json what JMH wrote for that fork alone
     */
    public void add(Cell cell, int round, String json) {
        ObjectNode entry = (ObjectNode) Json.parse(json).required(0);
        ObjectNode metric = (ObjectNode) entry.required("primaryMetric");
        JsonNode slices = metric.required("rawData").required(0);
        ArrayNode forks = metric.putArray("rawData");
        entries.getOrDefault(cell, entry)
                .at("/primaryMetric/rawData")
                .valueStream()
                .limit(round)
                .toList()
                .forEach(forks::add);
        forks.add(slices);
        // A run stores no path of the machine.
        entry.withArrayProperty("jvmArgs").removeIf(flag -> flag.asText().startsWith("-XX:SharedArchiveFile="));
        entry.put("jvm", "java").put("forks", forks.size());
        entry.putObject("params")
                .put("gc", cell.comparison().gc())
                .put("queue", cell.queue())
                .put("size", Integer.toString(cell.comparison().size()))
                .put("workload", cell.comparison().workload());
        score(metric, forks);
        entries.put(cell, entry);
    }

    public void remove(Cell cell) {
        entries.remove(cell);
    }

    /** Takes over another run's entries for some comparisons, untouched. */
    void addAll(JmhResults other, Set<Comparison> wanted) {
        other.entries.forEach((cell, entry) -> {
            if (wanted.contains(cell.comparison())) {
                entries.put(cell, entry);
            }
        });
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    String json() {
        return Json.write(entries.values());
    }

    private static Cell cell(JsonNode entry) {
        JsonNode params = entry.path("params");
        return new Cell(
                params.path("queue").asText(),
                new Comparison(
                        params.path("workload").asText(),
                        params.path("size").asInt(),
                        params.path("gc").asText()));
    }

    private static void score(ObjectNode metric, ArrayNode forks) {
        ListStatistics statistics = new ListStatistics();
        forks.forEach(fork -> fork.forEach(slice -> statistics.addValue(slice.asDouble())));
        metric.put("score", statistics.getMean()).put("scoreError", statistics.getMeanErrorAt(CONFIDENCE));
        double[] interval = statistics.getConfidenceIntervalAt(CONFIDENCE);
        metric.putArray("scoreConfidence").add(interval[0]).add(interval[1]);
        ObjectNode percentiles = (ObjectNode) metric.required("scorePercentiles");
        for (Map.Entry<String, JsonNode> rank : List.copyOf(percentiles.properties())) {
            percentiles.put(rank.getKey(), statistics.getPercentile(Double.parseDouble(rank.getKey())));
        }
    }
}
