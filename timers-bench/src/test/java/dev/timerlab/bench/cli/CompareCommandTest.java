package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.SampleRuns;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompareCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path dir;

    private int compare(double factor, Object... options) {
        Run run = SampleRuns.oneCell();
        SampleRuns.store(run, dir.resolve("before"));
        SampleRuns.store(SampleRuns.edited(run, result -> SampleRuns.scaled(result, factor)), dir.resolve("after"));
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.concat(
                                Stream.of("compare", dir.resolve("before"), dir.resolve("after")), Stream.of(options))
                        .map(Object::toString)
                        .toArray(String[]::new));
    }

    @Test
    void printsMarkdownExitsWithOneOnARegressionAndWritesNothing() {
        assertThat(compare(1)).isZero();
        assertThat(compare(2, "--threshold", "150%")).isZero();
        assertThat(compare(2)).isOne();

        assertThat(out.toString()).contains("| radix-wheel | hold | 1,000 | G1 | **slower** | 21 | 42 | 2.00x |");
        assertThat(dir.resolve("before").toFile().list()).hasSize(5);
        assertThat(dir.resolve("after").toFile().list()).hasSize(5);
    }

    @Test
    void writesItsPageOverAnEarlierOneButNotOverARunOrAUsersFile() throws IOException {
        Files.writeString(dir.resolve("report.md"), "the user's");

        assertThat(compare(1, "--out", dir.resolve("page"))).isZero();
        assertThat(compare(2, "--out", dir.resolve("page"))).isOne();
        assertThat(compare(1, "--out", dir.resolve("after"))).isEqualTo(2);
        assertThat(compare(1, "--out", dir)).isEqualTo(2);

        assertThat(dir.resolve("page/report.md")).content().contains("## Regression", "(charts/changes.png)");
        assertThat(dir.resolve("page/charts/changes.png")).isNotEmptyFile();
        assertThat(dir.resolve("report.md")).hasContent("the user's");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-5", "NaN", "0.1", "ten"})
    void refusesAThresholdThatIsNotClearlyAPercentage(String threshold) {
        assertThat(compare(1, "--threshold=" + threshold)).isEqualTo(2);
        assertThat(err.toString()).contains("--threshold", "%");
    }
}
