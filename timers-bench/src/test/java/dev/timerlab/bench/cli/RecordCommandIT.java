package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.trace.Trace;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The agent, on JVMs that these tests start. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class RecordCommandIT {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    @TempDir
    private Path dir;

    private record Result(int status, String out, String err) {}

    @Test
    @Disabled("The agent tells a TimerScheduler by a field that is gone, until it reads LoopProbe")
    void aReplayFiresJustWhatEachKindOfServiceFired() throws Exception {
        Result result = launch(program("every-service"));
        assertThat(result.status()).as(result.err()).isEqualTo(RecordedProgram.STATUS);
        assertThat(result.err())
                .contains("io.netty.util.HashedWheelTimer", "wheel-", "java.util.Timer")
                .doesNotContain("Cannot", "Warning");

        List<String> lines = result.out().lines().toList();
        assertThat(traces()).hasSameSizeAs(lines);
        for (int i = 0; i < lines.size(); i++) {
            List<String> words = List.of(lines.get(i).split(" "));
            Result replay = replay(out().resolve(words.get(0) + "-" + (i + 1) + ".csv"));
            int pending = i + 1 < lines.size() ? 1 : 0;
            assertThat(replay.out())
                    .as(lines.get(i))
                    .contains("\"fired\":" + words.get(1) + ",\"pending\":" + pending + ",");
            assertThat(replay.err()).doesNotContain("cut off", "service.");
        }
        assertThat(Trace.load(out().resolve("ScheduledThreadPoolExecutor-1.csv"), null)
                        .service())
                .containsEntry("class", ScheduledThreadPoolExecutor.class.getName())
                .containsEntry("remove-on-cancel", "false")
                .hasEntrySatisfying("thread", name -> assertThat(name).startsWith("plain_ _pool_-"));
        assertThat(tool("advise", out().toString()).out()).contains("Timers do not matter", "It cannot be replaced");
    }

    @Test
    void aThousandServicesAreRecordedAndNoneIsKeptAlive() throws Exception {
        Result result = launch(program("many-services"));
        assertThat(result.err()).contains("Only the first 1000 services were recorded.", "lists 980 more");
        assertThat(traces()).hasSize(1000);
        assertThat(replay(traces().get(0)).out()).contains("\"fired\":0,\"pending\":0,");
    }

    @Test
    void aFloodInASmallHeapIsSlowedAndLosesNothing() throws Exception {
        Result result = launch(program("flood", "-Xmx256m"));
        assertThat(replay(traces().get(0)).out())
                .as(result.err())
                .contains("\"cancels\":" + RecordedProgram.FLOOD + ",", "\"pending\":1,");
    }

    @Test
    void aVersionThatCannotBeHookedIsNamed() throws Exception {
        Path source =
                Files.writeString(dir.resolve("Old.java"), "package old.util.concurrent; class ScheduledFutureTask {}");
        Path classes = dir.resolve("classes");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-d", classes.toString(), source.toString()))
                .isZero();

        Result result = launch(program("old-library", "-Xbootclasspath/a:" + classes));
        assertThat(result.status()).isEqualTo(RecordedProgram.STATUS);
        assertThat(result.err())
                .contains("No timer was set", "Cannot hook this version of old.util.concurrent.ScheduledFutureTask");
    }

    @Test
    void aRunningJvmCanBeRecordedTwiceAndCarriesOn() throws Exception {
        Process program = new ProcessBuilder(program("until-input-ends"))
                .redirectError(dir.resolve("log").toFile())
                .start();
        try {
            assertThat(program.inputReader().readLine()).isEqualTo("started");
            for (String name : List.of("first", "second")) {
                Path out = dir.resolve(name);
                Result result =
                        tool("record", "--out", out.toString(), "--pid", "" + program.pid(), "--duration", "2s");
                assertThat(result.status()).as(result.err()).isZero();
                assertThat(result.err()).contains("attached late");
                assertThat(traces(out))
                        .hasSize(2)
                        .allSatisfy(trace -> assertThat(replay(trace).out()).containsPattern("\"fired\":[1-9]"));
            }
            program.getOutputStream().close();
            assertThat(program.waitFor()).isEqualTo(RecordedProgram.STATUS);
            assertThat(dir.resolve("log")).content().doesNotContain("Exception");
        } finally {
            program.destroy();
        }
    }

    @Test
    void theAgentAloneLetsItsProgramRunIfItCannotRecord() throws Exception {
        Path notAFolder = Files.writeString(dir.resolve("file"), "");
        String agent = "-javaagent:" + Path.of("../timers-agent/target/timerlab-agent.jar");
        for (String options : List.of("=out=" + notAFolder, "", "=out=x,duration=soon")) {
            Result result = run(program("flood", agent + options));
            assertThat(result.status()).isEqualTo(RecordedProgram.STATUS);
            assertThat(result.err())
                    .startsWith("timerlab: nothing is recorded: ")
                    .hasLineCount(1);
        }
    }

    @Test
    void whatCannotBeRecordedGetsAClearError() throws Exception {
        String out = out().toString();
        Process notJava = new ProcessBuilder("sleep", "300").start();
        try {
            assertRefused("is not a JVM", "record", "--out", out, "--pid", "" + notJava.pid(), "--duration", "1s");
            assertThat(notJava.isAlive()).isTrue();
        } finally {
            notJava.destroy();
        }
        Path oldJava = Files.writeString(dir.resolve("java"), "#!/bin/sh\necho 'java.specification.version = 1.8'\n");
        assertThat(oldJava.toFile().setExecutable(true)).isTrue();
        assertRefused("is JDK 1.8, and the agent needs JDK 17", "record", "--out", out, "--", oldJava.toString());
        assertRefused(
                "cannot write", "record", "--out", oldJava.resolve("below").toString(), "--", JAVA);
        assertRefused("must start with java", "record", "--out", out, "--", "sleep", "1");
        assertRefused("give either", "record", "--out", out);
        Files.writeString(out().resolve("services.txt"), "earlier");
        assertRefused("holds a recording", "record", "--out", out, "--", JAVA);
    }

    private static void assertRefused(String message, String... arguments) {
        Result result = tool(arguments);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message).hasLineCount(1);
    }

    private Path out() {
        return dir.resolve("out");
    }

    private List<Path> traces() throws IOException {
        return traces(out());
    }

    private static List<Path> traces(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".csv")).toList();
        }
    }

    private static List<String> program(String name, String... flags) {
        return java(RecordedProgram.class, List.of(flags), List.of(name));
    }

    private static List<String> java(Class<?> main, List<String> flags, List<String> arguments) {
        return Stream.of(
                        List.of(JAVA),
                        flags,
                        List.of("-cp", System.getProperty("java.class.path"), main.getName()),
                        arguments)
                .flatMap(List::stream)
                .toList();
    }

    /** Runs the tool in a JVM of its own, since the program gets its standard streams. */
    private Result launch(List<String> program) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("record", "--out", out().toString(), "--"));
        arguments.addAll(program);
        return run(java(Main.class, List.of(), arguments));
    }

    private Result run(List<String> command) throws Exception {
        Path out = dir.resolve("stdout");
        Path err = dir.resolve("stderr");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        Process process = builder.start();
        try {
            return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroy();
        }
    }

    private static Result replay(Path trace) {
        return tool("replay", trace.toString(), "--json");
    }

    private static Result tool(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status =
                Main.run(Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(err, true)), arguments);
        return new Result(status, out.toString(), err.toString());
    }
}
