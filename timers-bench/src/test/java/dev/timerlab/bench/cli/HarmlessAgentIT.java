package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.timerlab.bench.cli.Recordings.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A program behaves under the agent as it would alone. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class HarmlessAgentIT {
    private static final String AGENT =
            "-javaagent:" + Path.of("../timers-agent/target/timerlab-agent.jar").toAbsolutePath();

    private Path dir;
    private Recordings jvms;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        dir = folder;
        jvms = new Recordings(folder);
    }

    @Test
    void theAgentsHeapIsFixedHoweverManyTimersArePending() throws Exception {
        long alone = Long.parseLong(jvms.run(Recordings.java(FragileProgram.class, "weigh", "-XX:+UseSerialGC"))
                .out()
                .strip());
        long recorded = Long.parseLong(run("weigh", "-XX:+UseSerialGC").out().strip());
        assertThat(recorded - alone).isLessThan(16 << 20);
    }

    @Test
    void noTaskIsKeptAlive() throws Exception {
        assertThat(run("large-results", "-Xmx64m", "-XX:+ExitOnOutOfMemoryError")
                        .err())
                .containsPattern(" 2000 +2000 ");
    }

    @Test
    void aFullHeapReachesNoHandlerAndTheSummaryIsWritten() throws Exception {
        run("full-heap", "-Xmx32m");
        assertThat(jvms.out().resolve("services.txt")).content().contains("ScheduledThreadPoolExecutor-1.csv");
    }

    @Test
    void theProgramFindsTheJdkUntouchedAndNoThreadInItsGroup() throws Exception {
        String log = run("greet", "-Xlog:class+load").out();
        assertThat(log.substring(0, log.indexOf("threads: 1")))
                .doesNotContainPattern(" java\\.util\\.concurrent\\.\\w*(Task|Pool|Executor|Future|Random)\\w* ")
                .doesNotContainPattern(
                        " (java.security.Security|sun.nio.ch.IOUtil|java.util.logging.LogManager|java.util.Timer) ");
    }

    @Test
    void timersInAShutdownHookAreRecorded() throws Exception {
        assertThat(run("shutdown-hook").err()).containsPattern(" 3 +3 ");
    }

    @Test
    void aSecurityManagerThatComesLaterDoesNotStopTheRecording() throws Exception {
        assumeTrue(Runtime.version().feature() < 24);
        assertThat(run("security-manager", "-Djava.security.manager=allow").err())
                .containsPattern(" 3 +3 ")
                .doesNotContain("Exception");
    }

    @Test
    void theProgramRunsIfItCannotBeRecorded() throws Exception {
        Path notAFolder = Files.writeString(dir.resolve("file"), "");
        for (String options : List.of("=out=" + notAFolder, "", "=out=x,duration=soon")) {
            Result result = jvms.run(Recordings.java(FragileProgram.class, "greet", AGENT + options));
            assertThat(result.status()).isZero();
            assertThat(result.err())
                    .startsWith("timerlab: nothing is recorded: ")
                    .hasLineCount(1);
        }
    }

    private Result run(String name, String... flags) throws Exception {
        String[] all = Stream.concat(Stream.of(flags), Stream.of(AGENT + "=out=" + jvms.out()))
                .toArray(String[]::new);
        Result result = jvms.run(Recordings.java(FragileProgram.class, name, all));
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }
}
