package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.SampleRuns;
import dev.timerlab.bench.result.Status;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ReportCommandTest {
    private final StringWriter printed = new StringWriter();
    private final StringWriter warned = new StringWriter();

    @TempDir
    Path dir;

    private Path stored(String name, Run run) {
        return SampleRuns.store(run, dir.resolve(name));
    }

    private void report(Object... arguments) {
        ReportCommand command = new ReportCommand();
        new CommandLine(command)
                .setOut(new PrintWriter(printed))
                .setErr(new PrintWriter(warned))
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
        Path run = stored("run", SampleRuns.smoke());

        report(run, "--out", dir.resolve("new/folder"), "--svg");

        assertThat(dir.resolve("new/folder/charts/speed-up.svg")).isNotEmptyFile();
        assertThat(run.resolve("index.html")).doesNotExist();
    }

    @Test
    void mergesShardsAndNamesTheMissingCells() {
        Run whole = SampleRuns.of(
                1,
                Stream.of(10, 20, 30)
                        .map(size -> SampleRuns.pending(new Cell("a", new Comparison("hold", size, "g1")))
                                .endedAs(Status.TIMEOUT, ""))
                        .toArray(CellResult[]::new));

        report(
                stored("1", SampleRuns.shard(whole, 1, 3)),
                stored("3", SampleRuns.shard(whole, 3, 3)),
                "--out",
                dir.resolve("all"));

        assertThat(warned.toString()).contains("Missing: 1 cell", "hold, 20 timers, G1: a");
        assertThat(dir.resolve("all/report.md"))
                .content()
                .contains(
                        "### Missing cells",
                        "| hold | 20 | G1 | a |",
                        "2 different machines",
                        "| hold | 30 | G1 | 2: CPU 3");
    }

    @Test
    void reportsAShardThatHasNoCells() {
        report(stored("2", SampleRuns.shard(SampleRuns.oneCell(), 2, 2)));

        assertThat(dir.resolve("2/report.md")).content().contains("This is shard 2 of 2");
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
    void sendsTheReaderOfARaceOfDropInsToItsAdvice() throws IOException {
        Files.createFile(dir.resolve("drop-ins.csv"));

        assertThatThrownBy(() -> report(dir))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("'timerlab advise'", "advice.txt", "drop-ins.csv");
    }

    @Test
    void saysWhenTheFolderCannotBeWritten() {
        Path run = stored("run", SampleRuns.oneCell());

        assertThatThrownBy(() -> report(run, "--out", run.resolve("run.json")))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("cannot write");
    }
}
