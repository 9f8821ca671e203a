package dev.timerlab.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LatencyCsvTest {
    private static final Run RUN = LatencyRuns.edited(
            LatencyRuns.with(
                    LatencyRuns.empty("rpc-other", 2, "timer-scheduler", "jdk-executor"),
                    "timer-scheduler",
                    1234.5,
                    1e-7),
            "jdk-executor",
            result -> result.endedAs(Status.FAILED, "lost \"one\" and two"));

    @TempDir
    Path dir;

    @Test
    void aRunReadsBackAsItWasWrittenAlsoAfterASpreadsheetSavedIt() throws IOException {
        RunFolder folder = new RunFolder(SampleRuns.store(RUN, dir));
        assertThat(folder.read()).isEqualTo(RUN);

        Path csv = dir.resolve("latency.csv");
        String saved = Files.readString(csv)
                .replace(',', ';')
                .replace('.', ',')
                .replace("\n", "\r\n")
                .replace("scenario", "Scenario");
        Files.writeString(csv, "\uFEFFMy run\r\n" + saved + ";;;\r\n");
        assertThat(folder.read()).isEqualTo(RUN);
    }

    @Test
    void aRunStoredInFormatOneOpensWholeAndIsCopiedWithOnlyAnEmptyColumnAdded() throws IOException {
        Run run = new RunFolder(LatencyRuns.copyOfStored(dir)).read();

        assertThat(run.cells()).extracting(CellResult::status).containsOnly(Status.OK, Status.UNAVAILABLE);
        assertThat(run.hasFailed()).isFalse();
        assertThat(run.info().plan().groups().get(2).jvmFlags())
                .contains("-Xmx512m", "-XX:-UseDynamicNumberOfGCThreads");
        assertThat(SampleRuns.store(run, dir.resolve("copy")).resolve("latency.csv"))
                .hasContent(Files.readString(dir.resolve("latency.csv"))
                        .replace("\n", ",\n")
                        .replaceFirst("\n", "cpu_ns_per_timer\n"));
        assertThat(new RunFolder(dir.resolve("copy")).read()).isEqualTo(run);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            run.json    | "formatVersion" : 3 | "formatVersion" : 4  | is in format 4, and this timerlab reads up to format 3
            run.json    | "kind"              | "sort"               | kind is missing
            run.json    | "machine"           | machine              | is damaged: Unexpected character
            run.json    | "rpc-other"         | "rpc-nine"           | an unknown scenario
            run.json    | "cores"             | "threads"            | machine/cores is missing
            run.json    | "forks" : 2         | "forks" : 0          | forks must be from 1
            run.json    | "jdk-executor" ]    | "timer-scheduler" ]  | the same queue twice
            latency.csv | scenario,           | name,                | no column is named scenario
            latency.csv | p99_ns              | p98_ns               | no column is named p99_ns
            latency.csv | 1234.5              | NaN                  | line 2: pairs_per_s is 'NaN'
            latency.csv | 1234.5              | 1234,5               | line 2: the row has more fields
            latency.csv | 1234.5              | ``                   | pairs_per_s is missing
            latency.csv | ,2,ok               | ,1,ok                | round 1 of timer-scheduler is repeated
            latency.csv | ,failed             | ,pending             | status is 'pending'
            latency.csv | jdk-executor        | another              | subject is 'another'
            latency.csv | two"                | two                  | a quoted field is not closed
            """)
    void damageIsNamed(String file, String from, String to, String message) throws IOException {
        RunFolder folder = new RunFolder(SampleRuns.store(RUN, dir));
        Files.writeString(dir.resolve(file), Files.readString(dir.resolve(file)).replace(from, to));

        assertThatThrownBy(folder::read)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(file)
                .hasMessageContaining(message);
    }
}
