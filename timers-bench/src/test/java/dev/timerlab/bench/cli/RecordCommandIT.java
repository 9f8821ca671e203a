package dev.timerlab.bench.cli;

import static dev.timerlab.bench.cli.Recordings.JAVA;
import static dev.timerlab.bench.cli.Recordings.await;
import static dev.timerlab.bench.cli.Recordings.replay;
import static dev.timerlab.bench.cli.Recordings.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.cli.Recordings.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Recording works as services are run. These tests start every process that they attach to. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class RecordCommandIT {
    private Path dir;
    private Recordings jvms;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        dir = folder;
        jvms = new Recordings(folder);
    }

    @Test
    void aRunningJvmIsRecordedAgainAndAgainUntilTheToolIsTerminated() throws Exception {
        Process program = serve();
        try {
            for (String name : List.of("first", "second")) {
                Result result = jvms.run(attach(program, name, "1s"));
                assertThat(result.status()).as(result.err()).isZero();
                assertThat(result.err()).contains("attached late");
                assertThat(Recordings.traces(dir.resolve(name)))
                        .hasSize(2)
                        .allSatisfy(trace -> assertThat(replay(trace).out()).containsPattern("\"fired\":[1-9]"));
            }
            Process tool = jvms.start(attach(program, "out", "1h"), "tool");
            await(() -> Files.exists(jvms.out()) && jvms.traces().size() == 2);
            assertThat(jvms.run(attach(program, "meanwhile", "1s")).err()).contains("is being recorded already");
            tool.destroy();
            assertThat(jvms.finish(tool, "tool").err()).contains("stopped on request");
            assertThat(jvms.traces())
                    .allSatisfy(trace -> assertThat(replay(trace).err()).isEmpty());

            program.getOutputStream().close();
            Result ended = jvms.finish(program, "program");
            assertThat(ended.status()).isEqualTo(RecordedProgram.STATUS);
            assertThat(ended.err()).doesNotContain("Exception", "timerlab:");
        } finally {
            program.destroy();
        }
    }

    @Test
    void aJvmThatIsKilledLeavesARecordingThatSaysSo() throws Exception {
        Process program = serve();
        try {
            Process tool = jvms.start(attach(program, "out", "1h"), "tool");
            await(() -> Files.exists(jvms.out())
                    && jvms.traces().size() == 2
                    && Files.size(jvms.traces().get(0)) > 1000);
            program.destroyForcibly();
            assertThat(jvms.finish(tool, "tool").err()).contains("read as cut off");
            assertThat(tool("advise", jvms.out().toString()).out())
                    .contains("The recording is incomplete")
                    .doesNotContain("do not matter");
        } finally {
            program.destroy();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aJvmThatTheAttachSignalWouldEndIsLeftAlone() throws Exception {
        Process program = serve("-Xrs");
        try {
            Path socket = Path.of("/tmp/.java_pid" + program.pid());
            await(() -> Files.deleteIfExists(socket));
            assertRefused("does not handle SIGQUIT", "--pid", "" + program.pid(), "--duration", "1s");
            assertThat(program.isAlive()).isTrue();
        } finally {
            program.destroy();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void everyJvmOfAStartScriptIsRecordedEvenInTheBackground() throws Exception {
        String java = String.join(" ", Recordings.java(FragileProgram.class, "shutdown-hook"));
        Result result =
                jvms.launch(List.of("sh", "-c", JAVA + " -version; " + java + "; " + java + " & sleep 1; exit 3"));
        assertThat(result.status()).isEqualTo(3);
        await(() -> Files.readString(jvms.out().resolve("services.txt")).split("Process ", -1).length == 3);
        assertThat(jvms.traces())
                .hasSize(2)
                .allSatisfy(trace -> assertThat(replay(trace).out()).contains("\"fired\":3,"));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void namesAndArgumentsKeepTheirBytesInAnyLocale() throws Exception {
        String tool = String.join(" ", Recordings.java(Main.class, "record"));
        String program = String.join(" ", Recordings.java(FragileProgram.class, "shutdown-hook"));
        Result result = jvms.run(List.of("sh", "-c", """
                name=$(printf 'caf\\303\\251 %%s, it'"'"'s' 100%%)
                LC_ALL=C %s --out "$name" -- sh -c 'printf %%s "$0"; %s' "$name" && ls "$name"
                """.formatted(tool, program)));
        assertThat(result.out()).as(result.err()).startsWith("café 100%, it'sScheduledThreadPoolExecutor-1.csv");
    }

    @Test
    void whatCannotBeRecordedGetsAClearError() throws Exception {
        Process notJava = new ProcessBuilder("sleep", "300").start();
        try {
            assertRefused("is not a JVM", "--pid", "" + notJava.pid(), "--duration", "1s");
            assertThat(notJava.isAlive()).isTrue();
        } finally {
            notJava.destroy();
        }
        Path oldJava = Files.writeString(dir.resolve("java"), "#!/bin/sh\necho 'java.specification.version = 1.8'\n");
        assertThat(oldJava.toFile().setExecutable(true)).isTrue();
        assertRefused("is JDK 1.8, and the agent needs JDK 17", "--", oldJava.toString());
        assertRefused("cannot run", "--", dir.resolve("missing.sh").toString());
        assertRefused("give either");
        assertThat(tool("record", "--out", oldJava.resolve("below").toString(), "--", JAVA)
                        .err())
                .contains("cannot write");
        Files.writeString(jvms.out().resolve("services.txt"), "earlier");
        assertRefused("holds a recording", "--", JAVA);
    }

    private Process serve(String... flags) throws Exception {
        Process program = jvms.start(Recordings.java(RecordedProgram.class, "until-input-ends", flags), "program");
        await(() -> Files.readString(dir.resolve("program.out")).contains("started"));
        return program;
    }

    private List<String> attach(Process program, String folder, String duration) {
        return Recordings.record(dir.resolve(folder), List.of("--pid", "" + program.pid(), "--duration", duration));
    }

    private void assertRefused(String message, String... arguments) {
        Result result =
                tool(Stream.concat(Stream.of("record", "--out", jvms.out().toString()), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message).hasLineCount(1);
    }
}
