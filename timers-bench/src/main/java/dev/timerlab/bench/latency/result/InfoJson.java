package dev.timerlab.bench.latency.result;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Disk;
import dev.timerlab.bench.latency.result.LatencyPlan.Group;
import dev.timerlab.bench.latency.result.LatencyRun.Info;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads and writes {@code run.json}. */
final class InfoJson {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private InfoJson() {}

    static void write(Path file, Info info) {
        Disk.write(file, MAPPER.valueToTree(info).toPrettyString() + "\n");
    }

    static Info read(Path file) {
        JsonNode tree;
        try {
            tree = MAPPER.readTree(Disk.read(file));
        } catch (JsonProcessingException problem) {
            throw new BadInputException(file + " is damaged: it is not whole JSON", problem);
        }
        if (!tree.path("kind").asText().equals(Info.KIND)) {
            throw new BadInputException(file + " does not describe a latency run");
        }
        long version = tree.path("formatVersion").asLong();
        if (version > Info.FORMAT_VERSION) {
            throw new BadInputException(file + " is in format " + version + ", and this timerlab reads up to format "
                    + Info.FORMAT_VERSION + "; use a newer one");
        }
        try {
            return checked(file, MAPPER.treeToValue(tree, Info.class));
        } catch (JsonProcessingException problem) {
            String field = problem instanceof JsonMappingException mapping
                    ? mapping.getPath().stream()
                            .map(step -> step.getFieldName() == null ? "" + step.getIndex() : step.getFieldName())
                            .collect(Collectors.joining("/"))
                    : "a field";
            throw new BadInputException(file + " is damaged: " + field + " is missing or wrong", problem);
        }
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
