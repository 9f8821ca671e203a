package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.trace.Samples;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviseCommandTest {
    @TempDir
    Path temp;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--max-lateness=5 | give a time with its unit",
                "--max-lateness=-1ms | bad lateness",
                "--format=json | unknown",
                "--format=csv | no such file"
            })
    void badArgumentsAreReportedBeforeAnythingIsWritten(String argument, String message) throws IOException {
        Path trace = temp.resolve("t.csv");
        if (!message.equals("no such file")) {
            Files.writeString(trace, Samples.EXAMPLE);
        }
        StringWriter err = new StringWriter();
        Path dir = temp.resolve("run");
        assertThat(Main.commandLine()
                        .setErr(new PrintWriter(err))
                        .execute("advise", trace.toString(), argument, "--out=" + dir))
                .isEqualTo(2);
        assertThat(err.toString()).contains(message).startsWith("timerlab: ").doesNotContain("Exception");
        assertThat(dir).doesNotExist();
    }
}
