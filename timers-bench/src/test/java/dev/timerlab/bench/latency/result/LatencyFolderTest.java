package dev.timerlab.bench.latency.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LatencyFolderTest {
    private static final LatencyRun RUN = LatencyRuns.with(
                    LatencyRuns.empty("rpc-other", 2, "timer-scheduler", "jdk-executor"),
                    "timer-scheduler",
                    1234.5,
                    1e-7)
            .with(new Fork(Scenario.RPC_OTHER, "jdk-executor", 1, Ending.FAILED, "lost \"one\", then two", Map.of()));

    @TempDir
    Path dir;

    @Test
    void aRunReadsBackAsItWasWrittenAlsoAfterASpreadsheetSavedIt() throws IOException {
        LatencyFolder folder = new LatencyFolder(dir);
        folder.write(RUN);
        assertThat(folder.read()).isEqualTo(RUN);

        Path csv = dir.resolve("latency.csv");
        Files.writeString(csv, "\uFEFF" + Files.readString(csv).replace("\n", "\r\n") + ",,,\r\n");
        assertThat(folder.read()).isEqualTo(RUN);
    }

    @Test
    void aRunStoredInFormatOneOpensWhole() throws IOException {
        LatencyRun run = new LatencyFolder(LatencyRuns.copyOfStored(dir)).read();
        assertThat(run.forks())
                .hasSize(Files.readAllLines(dir.resolve("latency.csv")).size() - 1);
        assertThat(run.cells()).extracting(Cell::ending).containsOnly(Ending.OK, Ending.UNAVAILABLE);
        assertThat(run.hasFailed()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            run.json    | "formatVersion" : 1 | "formatVersion" : 2  | is in format 2, and this timerlab reads up to format 1
            run.json    | "kind"              | "sort"               | does not describe a latency run
            run.json    | "machine"           | machine              | is damaged: Unexpected character
            run.json    | "rpc-other"         | "rpc-nine"           | plan/groups/0/scenario cannot be "rpc-nine"
            run.json    | "cores"             | "threads"            | machine/cores is missing
            run.json    | "forks" : 2         | "forks" : 0          | forks start at 1
            run.json    | "jdk-executor" ]    | "timer-scheduler" ]  | each once
            latency.csv | scenario,           | scenario;            | must name the column scenario
            latency.csv | 1234.5              | NaN                  | line 2, is damaged: pairs_per_s cannot be 'NaN'
            latency.csv | 1234.5              | 1234,5               | line 2, is damaged: it has not as many fields
            latency.csv | 1234.5              | ``                   | pairs_per_s is missing
            latency.csv | ,2,ok               | ,1,ok                | round '1' of timer-scheduler is repeated
            latency.csv | ,failed             | ,pending             | status cannot be 'pending'
            latency.csv | jdk-executor,1      | timer-scheduler,3    | line 4, is damaged: round '3' of timer-scheduler
            latency.csv | jdk-executor        | another              | subject cannot be 'another'
            latency.csv | two"                | two                  | a quotation mark is out of place
            """)
    void damageIsNamed(String file, String from, String to, String message) throws IOException {
        LatencyFolder folder = new LatencyFolder(dir);
        folder.write(RUN);
        Files.writeString(dir.resolve(file), Files.readString(dir.resolve(file)).replace(from, to));
        assertThatThrownBy(folder::read)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(file)
                .hasMessageContaining(message);
    }
}
