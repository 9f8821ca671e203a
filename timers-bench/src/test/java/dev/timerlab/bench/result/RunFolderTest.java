package dev.timerlab.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.timerlab.bench.BadInputException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunFolderTest {
    @TempDir
    Path dir;

    private RunFolder stored(Run run) {
        return new RunFolder(SampleRuns.store(run, dir));
    }

    private void edit(String file, UnaryOperator<String> change) throws IOException {
        Files.writeString(dir.resolve(file), change.apply(Files.readString(dir.resolve(file))));
    }

    @Test
    void readsBackExactlyWhatItWrote() {
        for (Run run : List.of(
                SampleRuns.awkward(),
                SampleRuns.quick(),
                SampleRuns.nothingFinished(),
                SampleRuns.shard(SampleRuns.sweeps(), 2, 2))) {
            assertThat(stored(run).read()).isEqualTo(run);
        }
    }

    @Test
    void holdsARunOnceWrittenAndLeavesNoDrafts() {
        assertThat(new RunFolder(dir).holdsRun()).isFalse();
        assertThat(stored(SampleRuns.oneCell()).holdsRun()).isTrue();
        assertThat(dir.toFile().list())
                .containsExactlyInAnyOrder("run.json", "results.csv", "workloads.json", "forks.csv", "jmh.json");
    }

    @Test
    void writesTheFixedColumnsFirstAndTimesOnlyWhenOk() throws IOException {
        stored(SampleRuns.of(
                2,
                SampleRuns.timed("a", 1, 2.5e7, 2.5e7),
                SampleRuns.ended("b", Status.PENDING, "=A1").withFork(SampleRuns.fork(1.5), 2)));

        List<String> lines = Files.readAllLines(dir.resolve("results.csv"));
        assertThat(lines.get(0))
                .startsWith("queue,workload,size,gc,status,ns_per_op,ns_low,ns_high,alloc_bytes_per_op,");
        assertThat(lines.subList(1, 3))
                .containsExactly(
                        "a,hold,1000,g1,ok,25000000,25000000,25000000,0,1,0,0,0,0,0,0,,,,,25000000 25000000,",
                        "b,hold,1000,g1,pending,,,,,,,,,,,,,,,,1.5,'=A1");
    }

    @Test
    void readsAStoredRunOfFormatTwoAndStillKnowsItsAgeInACopy() {
        Run run = new RunFolder(Path.of("src/test/resources/runs/format-2")).read();

        assertThat(run.info().plan().groups().get(0).timing()).isEqualTo(new Timing(4, 14, 200, 200, 0.05));
        assertThat(run.cells().get(0).cost().value()).isCloseTo(33.4, within(0.01));
        assertThat(run.cells().get(0).passes().maxTurnNs()).isEqualTo(55_487);
        assertThat(new RunFolder(SampleRuns.store(run, dir)).read())
                .isEqualTo(run)
                .matches(copy -> copy.info().predatesFormatThree());
    }

    @Test
    void readsAStoredRunOfFormatOne() {
        Run run = new RunFolder(Path.of("src/test/resources/runs/format-1")).read();

        assertThat(run.info().plan().seed()).isEqualTo(42);
        assertThat(run.info().plan().method()).isEqualTo(Plan.Method.BLOCKS);
        assertThat(run.cells())
                .extracting(result -> result.status().label())
                .containsExactly("ok", "ok", "failed", "timeout", "out-of-memory", "skipped", "pending");
        assertThat(run.cells().get(1).cost().value()).isCloseTo(29.2, within(0.05));
        assertThat(run.cells().get(1).passes().retainedBytesPerTimer()).isCloseTo(60.4, within(0.05));
        assertThat(run.cells().get(3).detail()).isEqualTo("'over' 60 s");
        assertThat(run.profiles().get(1).reschedules()).isEqualTo(6000);
    }

    @Test
    void readsResultsThatASpreadsheetHasSavedAgain() throws IOException {
        RunFolder folder = stored(SampleRuns.smoke());
        edit("results.csv", text -> {
            String moved = text.replace(",1000,", ",1.00E+03,").replaceAll("(?m)^([^,]*),(.*)$", "$2,$1");
            return "\uFEFF" + moved.replace("\n", "\r\n,,,\r\n\r\n");
        });

        assertThat(folder.read()).isEqualTo(SampleRuns.smoke());
    }

    @ParameterizedTest
    @CsvSource({"10, ',', .", "4, ;, ','", "15, '\t', ."})
    void resultsSavedWithFewerDigitsOrOtherMarksAreNotAnEdit(int digits, char separator, char decimalMark)
            throws IOException {
        RunFolder folder = stored(SampleRuns.quick());
        Path original = SampleRuns.store(SampleRuns.quick(), dir.resolve("original"));
        edit(
                "results.csv",
                text -> "Results\n\n"
                        + Pattern.compile("(?<=,)\\d+\\.\\d+(?=,)")
                                .matcher(text)
                                .replaceAll(number ->
                                        new BigDecimal(number.group(), new MathContext(digits)).toPlainString())
                                .replace(',', separator)
                                .replace('.', decimalMark));

        assertThat(folder.read().cells()).allMatch(result -> result.stated() == null);
        assertThat(folder.read().cells())
                .extracting(CellResult::cost)
                .isEqualTo(SampleRuns.quick().cells().stream()
                        .map(CellResult::cost)
                        .toList());
        assertThat(new Merge(List.of(original, dir)).run().missing()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            results.csv    | ,ok,               | ,fine,             | line 2: status is 'fine'
            results.csv    | 20 21 22           | 20 21              | line 2: the status is ok, but forks_ns holds 2 of the 3
            results.csv    | 20 21 22           | 20 0 22            | line 2: forks_ns is '20 0 22'
            results.csv    | ,1000,             | ,many,             | line 2: size is 'many'
            results.csv    | ,1000,             | ,2000,             | line 2: radix-wheel on hold at 2000 under g1 is not in the plan
            results.csv    | ,hold,             | ,"hold,            | line 2: a quoted field is not closed
            results.csv    | ,,20.*             | ``                 | line 2: the row ends before
            results.csv    | (radix.*\\n)       | $1$1               | line 3: a second row
            results.csv    | radix.*            | ``                 | has no row for radix-wheel
            results.csv    | ,                  | :                  | has no header row
            results.csv    | queue,             | name,              | line 1: no column is named queue
            results.csv    | ,ok,[^,]*          | ,ok,500            | ns_per_op is '500', which is not between ns_low and ns_high
            results.csv    | ,0,1,              | ,-4,1,             | alloc_bytes_per_op is '-4'
            results.csv    | ,0,1,              | ,0,,               | resolution_ns is ''
            results.csv    | 20 21 22           | 20 21 1e999        | forks_ns is '20 21 1e999'
            run.json       | "forks" : 3        | "forks" : 3.5      | timing/forks cannot be 3.5
            run.json       | "seed" : 42,       | ``                 | plan/seed is missing
            run.json       | "size" : 1000      | "size" : 0         | sizes and time limits must be at least 1
            run.json       | Version" : 3       | Version" : 4       | is in format 4
            run.json       | "toolVersion"      | toolVersion        | run.json, line 4, is damaged
            run.json       | "0123abcd"         | null               | run.json is damaged: build cannot be null
            workloads.json | (?s).+             | null               | workloads.json is damaged
            workloads.json | (?s).+             | [null]             | workloads.json is damaged: 0 cannot be null
            """)
    void saysWhatIsDamaged(String file, String pattern, String replacement, String message) throws IOException {
        RunFolder folder = stored(SampleRuns.oneCell());
        edit(file, text -> text.replaceAll(pattern, replacement));

        assertThatThrownBy(folder::read).isInstanceOf(BadInputException.class).hasMessageContaining(message);
    }

    @Test
    void aCostThatDisagreesWithItsForksStands() throws IOException {
        RunFolder folder = stored(SampleRuns.oneCell());
        edit("results.csv", text -> text.replaceAll(",ok,[^,]*,[^,]*,[^,]*", ",ok,42,40,45"));

        assertThat(folder.read().cells().get(0).cost()).isEqualTo(new Estimate(42, 40, 45, true));
        assertThat(stored(folder.read()).read().cells().get(0).cost().value()).isEqualTo(42);
    }

    @Test
    void aScaledCostScalesItsRatiosAndKeepsThemPaired() {
        CellResult fast = SampleRuns.timed("a", 1, 10.0, 20.0, 40.0);
        Estimate ratio =
                SampleRuns.scaled(SampleRuns.timed("b", 1, 20.0, 40.0, 80.0), 3).over(fast);

        assertThat(List.of(ratio.low(), ratio.value(), ratio.high()))
                .allSatisfy(each -> assertThat(each).isCloseTo(6, within(1e-9)));
    }

    @Test
    void aDeletedRowIsMissingAndAChangedStatusStands() throws IOException {
        RunFolder folder = stored(SampleRuns.of(1, SampleRuns.timed("a", 1, 5.0), SampleRuns.timed("b", 1, 6.0)));
        edit("results.csv", text -> text.replaceAll("(?m)^a,.*\n", "").replace(",ok,", ",failed,"));

        assertThat(folder.read().missing()).extracting(Cell::queue).containsExactly("a");
        assertThat(folder.read().cells().get(1).status()).isEqualTo(Status.FAILED);
    }

    @Test
    void saysWhatIsMissing() {
        assertThatThrownBy(new RunFolder(dir)::read).hasMessageContaining("has no run.json");
        assertThatThrownBy(new RunFolder(dir.resolve("absent"))::read).hasMessageContaining("does not exist");
    }
}
