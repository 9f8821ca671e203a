package dev.timerlab.bench.matrix;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.util.ListStatistics;

/** A run's {@code jmh.json}: for each cell, the entry that JMH would have written had it run all the forks itself. */
final class JmhJson {
    static final String FILE = "jmh.json";

    /** The confidence at which JMH gives its error. */
    private static final double CONFIDENCE = 0.999;

    private final ObjectMapper json = new ObjectMapper();
    private final Map<JsonNode, JsonNode> entriesByParams = new LinkedHashMap<>();
    private final RunFolder folder;

    /** Takes up the entries that the folder already has. */
    JmhJson(RunFolder folder) {
        this.folder = folder;
        Path file = folder.dir().resolve(FILE);
        if (Files.exists(file)) {
            try {
                json.readTree(file.toFile()).forEach(entry -> entriesByParams.put(entry.path("params"), entry));
            } catch (IOException problem) {
                throw new BadInputException(file + " is damaged; delete it to go on without its entries", problem);
            }
        }
    }

    /** Tells whether a folder has this file as a run first writes it. */
    static boolean existsEmpty(RunFolder folder) {
        return Files.exists(folder.dir().resolve(FILE)) && new JmhJson(folder).entriesByParams.isEmpty();
    }

    /** Enters a cell's forks, with JMH's account of the last one as the pattern. */
    void put(CellResult result, ObjectNode entry) {
        ObjectNode params = params(result.cell());
        entry.put("jvm", "java").put("forks", result.forks().size()).set("params", params);
        score((ObjectNode) entry.required("primaryMetric"), result.forks());
        entriesByParams.put(params, entry);
    }

    void remove(Cell cell) {
        entriesByParams.remove(params(cell));
    }

    void write() {
        folder.writeAtomically(
                FILE, json.createArrayNode().addAll(entriesByParams.values()).toPrettyString() + "\n");
    }

    private ObjectNode params(Cell cell) {
        return json.createObjectNode()
                .put("gc", cell.comparison().gc())
                .put("queue", cell.queue())
                .put("size", Integer.toString(cell.comparison().size()))
                .put("workload", cell.comparison().workload());
    }

    private static void score(ObjectNode metric, List<Double> forks) {
        ListStatistics statistics = new ListStatistics();
        ArrayNode raw = metric.putArray("rawData");
        for (double fork : forks) {
            statistics.addValue(fork);
            raw.addArray().add(fork);
        }
        metric.put("score", statistics.getMean()).put("scoreError", statistics.getMeanErrorAt(CONFIDENCE));
        double[] interval = statistics.getConfidenceIntervalAt(CONFIDENCE);
        metric.putArray("scoreConfidence").add(interval[0]).add(interval[1]);
        ObjectNode percentiles = (ObjectNode) metric.required("scorePercentiles");
        for (Map.Entry<String, JsonNode> rank : List.copyOf(percentiles.properties())) {
            percentiles.put(rank.getKey(), statistics.getPercentile(Double.parseDouble(rank.getKey())));
        }
    }
}
