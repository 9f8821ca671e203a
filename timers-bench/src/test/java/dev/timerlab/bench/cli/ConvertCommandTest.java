package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.virtual.Replay;
import dev.timerlab.bench.harness.virtual.ReplayCounts;
import dev.timerlab.bench.trace.Samples;
import dev.timerlab.bench.trace.TraceReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertCommandTest {
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    private Path input;
    private Path output;

    @BeforeEach
    void writeInput() throws IOException {
        input = Files.writeString(folder.resolve("in"), Samples.TWITTER);
        output = folder.resolve("out.csv");
    }

    @Test
    void writesATraceThatReplaysAsItsInputDoes() throws IOException {
        assertThat(convert("--format", "twitter-cache")).isZero();
        assertThat(replay(output)).isEqualTo(replay(input));
        Files.write(input, Samples.resource(Samples.NGINX_KEEPALIVE));
        assertThat(convert("--format", "nginx")).isZero();
        assertThat(replay(output)).isEqualTo(replay(input));
    }

    @Test
    void carriesLiveTimersIntoAWindow() {
        assertThat(convert("--from", "2.5s", "--for", "2000ms")).isZero();
        assertThat(output).hasContent("""
                time_ns,op,timer,deadline_ns
                2500000000,schedule,a,5000000000
                2500000000,schedule,"b,c",62000000000
                3000000000,reschedule,a,13000000000
                4000000000,cancel,a,
                4500000000,poll,,
                """);
    }

    @Test
    void makesAdjoiningWindowsAddUpToTheWhole() throws IOException {
        Files.write(input, Samples.resource(Samples.NGINX_KEEPALIVE));
        long fired = 0;
        for (int from = 0; from < 20; from += 5) {
            assertThat(convert("--from", from + "s", "--for", "5s")).isZero();
            fired += replay(output).fired();
        }
        assertThat(fired).isEqualTo(1_682);
        assertThat(replay(output).pending()).isEqualTo(185);
    }

    @ParameterizedTest
    @CsvSource({"--from, 1m, lasts 7 s", "--from, 10, 'ns, us, ms'", "--for, 0s, at least", "--for, -1s, not a time"})
    void refusesAWindowThatIsNone(String option, String value, String message) {
        assertThat(convert(option, value)).isEqualTo(2);
        assertThat(err.toString()).contains(message);
        assertThat(output).doesNotExist();
    }

    @Test
    void leavesTheOldOutputAndNoDraftWhenTheInputIsBroken() throws IOException {
        Files.writeString(output, Samples.EXAMPLE);
        Files.writeString(input, Samples.TWITTER + "oops\n");
        assertThat(convert()).isEqualTo(2);
        assertThat(output).hasContent(Samples.EXAMPLE);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in", "out.csv");
    }

    @Test
    void neverReplacesItsInputUnderAnotherName() throws IOException {
        Files.createSymbolicLink(output, input);
        assertThat(convert("--force")).isEqualTo(2);
        assertThat(input).hasContent(Samples.TWITTER);
    }

    @Test
    void replacesAnUnrelatedFileOnlyByForce() throws IOException {
        Files.writeString(output, "notes");
        assertThat(convert()).isEqualTo(2);
        assertThat(output).hasContent("notes");
        assertThat(convert("--force")).isZero();
        assertThat(replay(output)).isEqualTo(replay(input));
    }

    private int convert(String... options) {
        return Main.commandLine()
                .setOut(new PrintWriter(new StringWriter()))
                .setErr(new PrintWriter(err))
                .execute(Stream.concat(
                                Stream.of("convert", input.toString(), "--out", output.toString()), Stream.of(options))
                        .toArray(String[]::new));
    }

    private static ReplayCounts replay(Path file) {
        return TraceReader.read(file, null, warning -> {}, rows -> Replay.run(rows, Subjects.named("radix-wheel")));
    }
}
