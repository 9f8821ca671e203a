package com.example.services;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records real gRPC, with its shaded Netty 4.1, a server on Netty 4.2, and other libraries with timers of their own, through timerlab.jar. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class RecordingIT {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String TOOL = "../../timers-bench/target/timerlab.jar";

    /** The line of the agent's table for the server's event loop: its file, and the timers set, fired and cancelled. */
    private static final Pattern SERVER =
            Pattern.compile("(?m)^(\\S+\\.csv) +(\\d+) +(\\d+) +(\\d+) +server-.*netty.*EventLoop$");

    @TempDir
    private Path dir;

    @Test
    void theDeadlinesOfAGrpcServerAreRecorded() throws Exception {
        checkServerTrace(GrpcCalls.class, "6", "50", "50");
    }

    @Test
    void theTimeoutsOfAnHttpServerAreRecorded() throws Exception {
        checkServerTrace(HttpConnections.class, "4", "50");
    }

    @ParameterizedTest
    @CsvSource({
        "http, HttpClient, LibraryTimers.http(",
        "kotlin, EventLoop, task.",
        "okio, AsyncTimeout, LibraryTimers$1",
        "pekko, LightArrayRevolverScheduler, LibraryTimers.main(",
        "akka, LightArrayRevolverScheduler, LibraryTimers.main("
    })
    void theTimersThatALibraryKeepsForItselfAreRecorded(String library, String service, String note) throws Exception {
        Path out = dir.resolve("traces");
        assertThat(record(out, LibraryTimers.class, library)).doesNotContain("Warning: ");
        Path trace = out.resolve(service + "-1.csv");
        assertThat(trace).content().contains(note);
        // An actor system sets a few timers of its own as it shuts down.
        assertThat(timerlab(List.of("replay", trace.toString(), "--json")))
                .contains("\"fired\":" + LibraryTimers.FIRED + ",\"pending\":0,")
                .containsPattern(
                        "\"cancels\":" + (service.endsWith("Scheduler") ? "[1-9]\\d" : LibraryTimers.CANCELLED) + ",");
    }

    private String record(Path out, Class<?> program, String... arguments) throws Exception {
        List<String> record = new ArrayList<>(List.of(
                "record",
                "--out",
                out.toString(),
                "--",
                JAVA,
                "-cp",
                System.getProperty("java.class.path"),
                program.getName()));
        record.addAll(List.of(arguments));
        return timerlab(record);
    }

    private void checkServerTrace(Class<?> program, String... arguments) throws Exception {
        Path out = dir.resolve("traces");
        String table = record(out, program, arguments);
        assertThat(table).contains(" client-").doesNotContain("Cannot hook", "Warning: ");

        Matcher server = SERVER.matcher(table);
        assertThat(server.find()).as(table).isTrue();
        long cancelled = Long.parseLong(server.group(4));
        long pending = Long.parseLong(server.group(2)) - Long.parseLong(server.group(3)) - cancelled;
        assertThat(cancelled).isPositive();
        assertThat(timerlab(List.of("replay", out.resolve(server.group(1)).toString(), "--json")))
                .contains(
                        "\"cancels\":" + cancelled + ",",
                        "\"fired\":" + server.group(3) + ",\"pending\":" + pending + ",");
        assertThat(timerlab(
                        List.of("advise", "--full", out.resolve(server.group(1)).toString())))
                .contains("It cannot be replaced: a Netty event loop");
    }

    private String timerlab(List<String> arguments) throws Exception {
        Path log = dir.resolve("log");
        Process tool = new ProcessBuilder(Stream.concat(Stream.of(JAVA, "-jar", TOOL), arguments.stream())
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = tool.waitFor();
            assertThat(status).as(Files.readString(log)).isZero();
            return Files.readString(log);
        } finally {
            tool.destroy();
        }
    }
}
