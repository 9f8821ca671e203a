package dev.timerlab.bench.result;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.timerlab.bench.BadInputException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Records as JSON. On reading, every field must be present and not null; fields that are not known are ignored. */
final class Json {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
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

    static <T> T read(Path file, String text, Class<T> type) {
        try {
            T value = MAPPER.readValue(text, type);
            if (value == null) {
                throw new BadInputException(file + " is damaged: it holds only null");
            }
            return value;
        } catch (JsonProcessingException problem) {
            JsonLocation at = problem.getLocation();
            String line = at == null || at.getLineNr() < 1 ? "" : ", line " + at.getLineNr() + ",";
            // Jackson goes on, in brackets or after a semicolon, with advice for programmers.
            String cause = problem.getOriginalMessage().split(" \\(|;|\n", 2)[0];
            throw new BadInputException(file + line + " is damaged: " + cause, problem);
        }
    }
}
