package dev.timerlab.bench.cli;

import static dev.timerlab.bench.cli.Recordings.replay;
import static dev.timerlab.bench.cli.Recordings.tool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.timerlab.bench.cli.Recordings.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A recording says what really happened. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class RecordedTracesIT {
    private Path dir;
    private Recordings jvms;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        dir = folder;
        jvms = new Recordings(folder);
    }

    @Test
    void aReplayFiresJustWhatEachKindOfServiceFired() throws Exception {
        Result result = record("every-service");
        assertThat(result.err())
                .contains("io.netty.util.HashedWheelTimer", "wheel-", "java.util.Timer")
                .doesNotContain("Cannot", "Warning");

        List<String> lines = result.out().lines().toList();
        assertThat(jvms.traces()).hasSameSizeAs(lines);
        for (int i = 0; i < lines.size(); i++) {
            List<String> words = List.of(lines.get(i).split(" "));
            String file = words.get(0) + "-" + (i + 1) + ".csv";
            Result replay = replay(jvms.out().resolve(file));
            int pending = i + 1 < lines.size() ? 1 : 0;
            assertThat(replay.out())
                    .as(lines.get(i))
                    .contains("\"fired\":" + words.get(1) + ",\"pending\":" + pending + ",");
            assertThat(replay.err()).isEmpty();
            assertThat(result.err()).containsPattern(file + " +\\d+ +" + words.get(1) + " ");
        }
        assertThat(jvms.out().resolve("ScheduledThreadPoolExecutor-1.csv"))
                .content()
                .contains(
                        "service.remove-on-cancel=false",
                        "service.thread=plain_ _pool_-",
                        "RecordedProgram.useEveryService(");
    }

    @Test
    void eachKindOfServiceShowsWhoBlockedItAndWhichTaskDied() throws Exception {
        List<String> expected = record("troubles").out().lines().toList();
        List<String> found = new ArrayList<>();
        for (JsonNode service : jvms.advice()) {
            assertThat(service.get("name").asText()).contains("created at " + RecordedProgram.class.getName() + ".");
            assertThat(service.get("maxLatenessNs").asLong()).isGreaterThan(200_000_000);
            assertThat(service.get("findings").toString()).contains("late");
            assertThat(service.get("origins")).anySatisfy(origin -> {
                assertThat(origin.get("name").asText()).startsWith(RecordedProgram.class.getName());
                assertThat(origin.get("maxRunNs").asLong()).isGreaterThan(RecordedProgram.BLOCKED_MILLIS * 1_000_000);
            });
            found.add(service.get("class").asText().replaceAll(".*\\.", "") + " "
                    + service.get("findings").toString().contains("periodic-died"));
        }
        assertThat(found).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void timersThatBypassTheExecutorsOwnTasksAreFollowed() throws Exception {
        record("bypass");
        assertThat(jvms.traces())
                .hasSize(3)
                .allSatisfy(trace -> assertThat(replay(trace).out()).contains("\"fired\":10,\"pending\":0,"));
    }

    @Test
    void theWaitsOfVirtualThreadsAreRecorded() throws Exception {
        assumeTrue(Runtime.version().feature() >= 21);
        record("virtual-threads");
        assertThat(jvms.advice().findValues("fired").stream()
                        .mapToLong(JsonNode::asLong)
                        .sum())
                .isEqualTo(RecordedProgram.SLEEPERS);
        assertThat(tool("advise", "--full", jvms.out().toString()).out()).contains("the JDK keeps this scheduler");
    }

    @Test
    void servicesThatHaveEndedLeaveRoomAndAreNotKeptAlive() throws Exception {
        assertThat(record("many-services").err())
                .contains("has 1080 more traces")
                .doesNotContain("Warning");
        assertThat(jvms.traces()).hasSize(1100);
        assertThat(jvms.advice()).singleElement().satisfies(service -> {
            assertThat(service.get("cancelled").asInt()).isEqualTo(1100);
            assertThat(service.get("findings").toString()).contains("many-services");
        });
    }

    /** Whether the writer keeps up depends on the machine. RecordingWriterTest controls that. */
    @Test
    void aFloodIsRecordedWholeOrSaysThatItIsNot() throws Exception {
        record("flood", "-Xmx64m");
        Result replay = replay(jvms.traces().get(0));
        assertThat(replay.out() + replay.err())
                .containsPattern("\"cancels\":" + RecordedProgram.FLOOD + ",.*\"pending\":1,|fell too far behind");
    }

    @Test
    void whatIsNotRecordedIsNamedByEveryReader() throws Exception {
        Path old =
                Files.writeString(dir.resolve("Old.java"), "package old.util.concurrent; class ScheduledFutureTask {}");
        Path classes = dir.resolve("classes");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", classes.toString(), old.toString()))
                .isZero();

        String cannotHook = "Cannot hook this version of old.util.concurrent.ScheduledFutureTask";
        assertThat(record("other-libraries", "-Xbootclasspath/a:" + classes).err())
                .contains(cannotHook, "Caffeine's expiry wheel");
        assertThat(replay(jvms.traces().get(0)).err()).contains(cannotHook);
        assertThat(tool("advise", "--json", jvms.out().toString()).out())
                .contains("\"notRecorded\":[\"Caffeine's expiry wheel\"]", "\"findings\":[\"incomplete\"]");
    }

    private Result record(String name, String... flags) throws Exception {
        Result result = jvms.launch(Recordings.java(RecordedProgram.class, name, flags));
        assertThat(result.status()).as(result.err()).isEqualTo(RecordedProgram.STATUS);
        return result;
    }
}
