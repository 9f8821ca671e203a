package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.LatencyRuns;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class LatencyCommandTest {
    private static final String SHORT = "--preset smoke --scenario idle --subject loop-park";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path dir;

    private int latency(String options) {
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.concat(Stream.of("latency", "--out", dir.toString()), Stream.of(options.split(" ")))
                        .toArray(String[]::new));
    }

    @Test
    void measuresStoresAndReports() {
        assertThat(latency(SHORT)).isZero();
        assertThat(dir.toFile().list())
                .containsExactlyInAnyOrder("run.json", "latency.csv", "index.html", "report.md", "charts");
        assertThat(out.toString())
                .contains("(idle, G1, JDK ", dir.resolve("index.html").toString());
        assertThat(err.toString()).contains("[100%", "idle  loop-park  fork 1");
    }

    @Test
    void aShardResumesWithNoOptions() {
        assertThat(latency(SHORT + " --scenario lateness-own --shard 2/2")).isZero();
        Run first = new RunFolder(dir).read();
        assertThat(first.cells()).hasSize(1);
        assertThat(first.missing()).hasSize(1);

        assertThat(latency("--resume")).isZero();
        assertThat(new RunFolder(dir).read()).isEqualTo(first);
    }

    @Test
    void reportRebuildsAStoredRun() throws IOException {
        String stored = LatencyRuns.copyOfStored(dir.resolve("stored")).toString();
        CommandLine tool = Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(err));
        assertThat(tool.execute("report", stored)).isZero();
        assertThat(Path.of(stored, "report.md")).content().contains("timer-scheduler");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run.json", "latency.csv", "results.csv", "index.html"})
    void refusesAFolderThatHoldsAnotherRunOrPage(String name) throws IOException {
        Files.writeString(dir.resolve(name), "mine");
        assertThat(latency(SHORT)).isEqualTo(2);
        assertThat(err.toString()).contains("already has " + name);
        assertThat(dir.toFile().list()).containsExactly(name);
        assertThat(dir.resolve(name)).hasContent("mine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --subject quartz                     | unknown subject 'quartz'; choose from loop-park
            --subject ,                          | --subject needs a value
            --scenario late                      | unknown scenario 'late'
            --scenario idle --subject skip-list  | skip-list is in none of these scenarios
            --forks 0                            | --forks must be from 1 to 100
            --seconds 60                         | --seconds must be from 1 to 8
            """)
    void badOptionsAreNamedAndNothingIsWritten(String options, String message) {
        assertThat(latency(options)).isEqualTo(2);
        assertThat(err.toString()).contains(message);
        assertThat(dir).isEmptyDirectory();
    }
}
