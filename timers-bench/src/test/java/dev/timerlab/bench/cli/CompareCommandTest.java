package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.SampleRuns;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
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
        return timerlab(
                Stream.concat(Stream.of("compare", dir.resolve("before"), dir.resolve("after")), Stream.of(options))
                        .toArray());
    }

    private int timerlab(Object... arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    }

    private static Path thisBuild() throws URISyntaxException {
        return Path.of(TimerQueues.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    }

    @Test
    void racesTwoBuildsIntoAFolderThatReportAlsoReads() throws URISyntaxException {
        Path race = dir.resolve("race");

        assertThat(timerlab(
                        "compare",
                        thisBuild(),
                        thisBuild(),
                        "--preset=smoke",
                        "--workload=hold",
                        "--threshold=20",
                        "--out",
                        race))
                .isZero();

        Run run = new RunFolder(race).read();
        assertThat(run.cells())
                .extracting(CellResult::name)
                .containsExactly("radix-wheel[build=before]", "radix-wheel[build=after]");
        assertThat(run.info().plan().groups().get(0).timing().margin()).isEqualTo(0.2);
        assertThat(out.toString())
                .startsWith("# Before and after")
                .contains("| radix-wheel | hold | 1,000 | G1 | inconclusive |", "fewer than 3 forks");
        assertThat(race.resolve("charts/changes.png")).isNotEmptyFile();
        assertThat(timerlab("report", race)).isZero();
    }

    @Test
    void refusesWhatIsNeitherARaceNorTwoRuns() throws URISyntaxException {
        Path build = thisBuild();
        Path race = dir.resolve("race");

        assertThat(compare(1, "--queue=skip-list")).isEqualTo(2);
        assertThat(timerlab("compare", dir.resolve("before"), build, "--out", race))
                .isEqualTo(2);
        assertThat(timerlab("compare", build, build, "--drift=5%", "--out", race))
                .isEqualTo(2);
        assertThat(timerlab("compare", build, build, "--queue=netty-heap", "--out", race))
                .isEqualTo(2);
        assertThat(timerlab("compare", build, dir.resolve("absent.jar"), "--out", race))
                .isEqualTo(2);

        assertThat(err.toString())
                .containsSubsequence(
                        "--queue is for a race",
                        "a run with a build",
                        "--drift is for stored runs",
                        "nothing to race",
                        "absent.jar");
        assertThat(race).doesNotExist();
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
