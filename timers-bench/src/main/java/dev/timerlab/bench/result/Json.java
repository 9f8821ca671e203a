package dev.timerlab.bench.result;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** Records as JSON. On reading, every field must be present and not null; fields that are not known are ignored. */
final class Json {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultPrettyPrinter(new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")))
            .build();

    private Json() {}

    static String write(Object value) {
        try {
            return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
        } catch (JsonProcessingException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** Parses what this tool has just written. */
    static JsonNode parse(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    static <T> T bind(Path file, JsonNode tree, Class<T> type) {
        try {
            return MAPPER.treeToValue(tree, type);
        } catch (JsonProcessingException problem) {
            String at = problem instanceof JsonMappingException mapping ? pointer(mapping) : "";
            JsonNode found = tree.at(at);
            String fault = found.isMissingNode() ? "is missing" : "cannot be " + brief(found);
            throw new BadInputException(
                    file + " is damaged: " + (at.isEmpty() ? "its content" : at.substring(1)) + " " + fault, problem);
        }
    }

    static JsonNode read(Path file) {
        try {
            JsonNode tree = MAPPER.readTree(WholeFiles.read(file));
            if (!tree.isContainerNode()) {
                throw new BadInputException(file + " is damaged: it holds no JSON object or list");
            }
            return tree;
        } catch (JsonProcessingException problem) {
            JsonLocation at = problem.getLocation();
            String line = at == null || at.getLineNr() < 1 ? "" : ", line " + at.getLineNr() + ",";
            // Jackson goes on, in brackets or after a semicolon, with advice for programmers.
            String cause = problem.getOriginalMessage().split(" \\(|;|\n", 2)[0];
            throw new BadInputException(file + line + " is damaged: " + cause, problem);
        }
    }

    private static String pointer(JsonMappingException problem) {
        return problem.getPath().stream()
                .map(step -> "/" + (step.getFieldName() == null ? step.getIndex() : step.getFieldName()))
                .collect(Collectors.joining());
    }

    private static String brief(JsonNode value) {
        return value.isArray() ? "a list" : value.isObject() ? "an object" : String.format("%.40s", value);
    }
}
