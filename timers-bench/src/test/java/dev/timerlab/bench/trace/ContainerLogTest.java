package dev.timerlab.bench.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ContainerLogTest {
    private static final String LOG = new String(Samples.resource(Samples.NGINX_SMALL), ISO_8859_1);
    private static final String STAMP = "2026-01-02T03:04:05.678901234Z";
    private static final String PREFIX = "2026/01/02 03:04:05 [debug] 1#1: ";
    private static final String START =
            cri("F", PREFIX + "event timer add: 3: 10:110") + cri("F", PREFIX + "timer delta: 0");

    private final List<String> warnings = new ArrayList<>();

    static Stream<Arguments> storedForms() {
        String dockerOutput = docker("GET / 200\n").replace("stderr", "stdout");
        String criOutput = cri("F", "GET / 200").replace("stderr", "stdout");
        return Stream.of(
                form("Docker", line -> docker(line + "\n")),
                form("Docker with a terminal", line -> docker(line + "\r\n")),
                form("Docker, split", line -> docker(head(line)) + dockerOutput + docker(tail(line) + "\n")),
                form("Docker's form with no line breaks", ContainerLogTest::docker),
                form("CRI", line -> cri("F", line)),
                form("CRI, split", line -> cri("P", head(line)) + criOutput + cri("P", tail(line)) + cri("F", "")),
                form("timestamps", line -> STAMP + " " + line + "\n"),
                form("Compose", line -> "web-1  | " + line + "\n"),
                form("journalctl", line -> "Jan 02 03:04:05 host nginx[1]: " + line + "\n"),
                form("journalctl -o export", line -> "PRIORITY=3\nMESSAGE=" + line + "\n\n"),
                form("journalctl -o json", line -> journal(json(line))),
                form("journalctl -o json-seq", line -> "\u001E" + journal(json(line))),
                form(
                        "journalctl -o json-pretty",
                        line -> "{\n\t\"MESSAGE\" : " + json(line) + ",\n\t\"_PID\" : \"1\"\n}\n"),
                form("journalctl -o json, as bytes", line -> journal(Arrays.toString(line.getBytes(UTF_8)))),
                form(
                        "journalctl -o json, split",
                        line -> journal(json(head(line)) + ",\"CONTAINER_PARTIAL_MESSAGE\":\"true\"")
                                + journal(json(tail(line)))));
    }

    @ParameterizedTest
    @MethodSource("storedForms")
    void readsEveryStoredFormLikeThePlainLog(UnaryOperator<String> store) {
        String stored = LOG.lines().map(store).collect(joining());
        assertThat(Samples.rows("t", stored, warnings)).isEqualTo(Samples.rows("t", LOG));
        assertThat(warnings).isEmpty();
    }

    @Test
    void doesNotTakeTheRestOfALongLineForANewOne() {
        String split = cri("P", PREFIX + "http header: ") + cri("F", PREFIX + "event timer add: 4: 10:110");
        assertThat(Samples.rows("t", START + split)).hasSize(1);
    }

    @Test
    void warnsOfALogThatEndsInsideALineOrARecord() {
        String line = PREFIX + "event timer add: 4: 10:1100";
        for (String end :
                List.of(cri("P", line), docker(line), docker(line + "\n").substring(0, 60))) {
            warnings.clear();
            assertThat(Samples.rows("t", START + end, warnings)).hasSize(1);
            assertThat(warnings).singleElement().asString().contains("cut off");
        }
    }

    private static Arguments form(String name, UnaryOperator<String> store) {
        return argumentSet(name, store);
    }

    private static String docker(String piece) {
        return "{\"log\":" + json(piece) + ",\"stream\":\"stderr\",\"time\":\"" + STAMP + "\"}\n";
    }

    private static String cri(String tag, String piece) {
        return STAMP + " stderr " + tag + " " + piece + "\n";
    }

    private static String journal(String message) {
        return "{\"PRIORITY\":\"3\",\"MESSAGE\":" + message + "}\n";
    }

    private static String json(String text) {
        return TextNode.valueOf(text).toString();
    }

    /** All but the last two characters, so that a timer message is split inside its last number. */
    private static String head(String line) {
        return line.substring(0, Math.max(0, line.length() - 2));
    }

    private static String tail(String line) {
        return line.substring(head(line).length());
    }
}
