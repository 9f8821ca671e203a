package dev.timerlab.bench.latency.result;

import com.fasterxml.jackson.databind.JsonNode;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.latency.result.LatencyPlan.Group;
import dev.timerlab.bench.latency.result.LatencyRun.Info;
import dev.timerlab.bench.result.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Reads and writes {@code run.json}. */
final class InfoJson {
    private InfoJson() {}

    static void write(Path file, Info info) {
        WholeFiles.write(file, Json.write(info));
    }

    static Info read(Path file) {
        JsonNode tree = Json.tree(file, WholeFiles.read(file));
        if (!tree.path("kind").asText().equals(Info.KIND)) {
            throw new BadInputException(file + " does not describe a latency run");
        }
        Json.requireFormat(file, tree, Info.FORMAT_VERSION);
        return checked(file, Json.bind(file, tree, Info.class));
    }

    private static Info checked(Path file, Info info) {
        List<Group> groups = info.plan().groups();
        if (info.formatVersion() < 1 || groups.stream().anyMatch(group -> group.forks() < 1)) {
            throw new BadInputException(file + " is damaged: formatVersion and forks start at 1");
        }
        if (!areDistinct(groups.stream().map(Group::scenario).toList())
                || !groups.stream().map(Group::subjects).allMatch(InfoJson::areDistinct)) {
            throw new BadInputException(file + " is damaged: its plan must name its scenarios and subjects, each once");
        }
        return info;
    }

    private static boolean areDistinct(List<?> items) {
        return !items.isEmpty() && Set.copyOf(items).size() == items.size();
    }
}
