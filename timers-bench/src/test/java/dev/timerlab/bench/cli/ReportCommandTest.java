package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.SampleRuns;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ReportCommandTest {
    private final StringWriter printed = new StringWriter();

    @TempDir
    Path dir;

    private Path stored(String name, Run run) {
        new RunFolder(dir.resolve(name)).write(run);
        return dir.resolve(name);
    }

    private void report(Object... arguments) {
        ReportCommand command = new ReportCommand();
        new CommandLine(command)
                .setOut(new PrintWriter(printed))
                .parseArgs(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        command.run();
    }

    @Test
    void rebuildsAnUnfinishedRunInPlaceAndPrintsThePath() {
        Path run = stored("run", SampleRuns.nothingFinished());

        report(run);

        assertThat(printed.toString().strip())
                .isEqualTo(run.resolve("index.html").toString());
        assertThat(run.resolve("report.md")).content().contains("The run is not finished.");
    }

    @Test
    void writesElsewhereWithSvgWhenAsked() {
        Path run = stored("run", SampleRuns.nothingFinished());

        report(run, "--out", dir.resolve("new/folder"), "--svg");

        assertThat(dir.resolve("new/folder/charts/relative-cost_g1.svg")).isNotEmptyFile();
        assertThat(run.resolve("index.html")).doesNotExist();
    }

    @Test
    void refusesAFolderThatHoldsADifferentRun() {
        Path other = stored("other", SampleRuns.smoke());

        assertThatThrownBy(() -> report(stored("run", SampleRuns.oneCell()), "--out", other))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("holds a different run");
        assertThat(other.resolve("index.html")).doesNotExist();
    }

    @Test
    void saysWhenTheFolderCannotBeWritten() {
        Path run = stored("run", SampleRuns.oneCell());

        assertThatThrownBy(() -> report(run, "--out", run.resolve("run.json")))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("cannot write");
    }
}
