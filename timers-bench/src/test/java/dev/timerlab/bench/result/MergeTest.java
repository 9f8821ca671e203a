package dev.timerlab.bench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeTest {
    private static final Run WHOLE = SampleRuns.quick();

    @TempDir
    Path dir;

    private Path stored(String name, Run run) {
        return SampleRuns.store(run, dir.resolve(name));
    }

    private Path shard(int index) {
        return stored("shard" + index, SampleRuns.shard(WHOLE, index, 3));
    }

    private Run merged(Path... dirs) {
        RunFolder target = new RunFolder(dir.resolve("merged"));
        new Merge(List.of(dirs)).write(target);
        return target.read();
    }

    @Test
    void shardsInAnyOrderGiveTheWholeAndSayWhereEachComparisonRan() {
        Run run = merged(shard(3), shard(1), shard(2), shard(1));

        assertThat(run.cells()).isEqualTo(WHOLE.cells());
        assertThat(run.info().plan()).isEqualTo(WHOLE.info().plan());
        assertThat(run.profiles()).isEqualTo(WHOLE.profiles());
        assertThat(run.info().plan().groups())
                .extracting(
                        group -> run.info().partOf(group.comparison()).machine().cpu())
                .containsExactly("CPU 1", "CPU 2", "CPU 3", "CPU 1", "CPU 2", "CPU 3", "CPU 1");
    }

    @Test
    void anAbsentShardIsMissingUntilItIsMergedIn() {
        assertThat(merged(shard(1), shard(3)).missing())
                .isEqualTo(SampleRuns.shard(WHOLE, 2, 3).info().plan().cells());

        Run late = new Merge(List.of(dir.resolve("merged"), shard(2))).run();
        assertThat(late.cells()).isEqualTo(WHOLE.cells());
        assertThat(late.info().parts()).hasSize(3);
        assertThat(merged(shard(1), shard(2), shard(3)).missing()).isEmpty();
    }

    @Test
    void aResumedRunSupersedesItsEarlierState() {
        Run early = SampleRuns.edited(
                WHOLE,
                result -> SampleRuns.pending(result.cell())
                        .withFork(result.forks().get(0), 3));

        assertThat(merged(stored("early", early), stored("late", WHOLE)).cells())
                .isEqualTo(WHOLE.cells());
    }

    @Test
    void runsOfOtherComparisonsJoin() {
        Run other = SampleRuns.of(
                3,
                SampleRuns.pending(new Cell("no-op", new Comparison("hold", 1000, "z")))
                        .endedAs(Status.TIMEOUT, ""));

        assertThat(merged(stored("z", other), stored("g1", WHOLE)).cells())
                .hasSize(64)
                .containsAll(other.cells());
    }

    @Test
    void carriesOverEachJmhEntryOnce() throws IOException {
        String entry = "[{\"params\": {\"workload\": \"keepalive\", \"size\": \"%d\", \"gc\": \"g1\"}}]";
        Path first = shard(1);
        Path second = shard(2);
        Files.writeString(first.resolve("jmh.json"), entry.formatted(1000));
        Files.writeString(second.resolve("jmh.json"), entry.formatted(100_000));
        merged(first, second, second);

        assertThat(dir.resolve("merged/jmh.json"))
                .content()
                .containsOnlyOnce("\"1000\"")
                .containsOnlyOnce("\"100000\"");
    }

    @Test
    void saysWhatClashes() throws IOException {
        Path whole = stored("whole", WHOLE);
        Path again = stored("again", SampleRuns.edited(WHOLE, result -> SampleRuns.scaled(result, 1.01)));
        Path rebuilt = shard(1);
        Files.writeString(
                rebuilt.resolve("run.json"),
                Files.readString(rebuilt.resolve("run.json")).replace("0123abcd", "ff"));

        assertThatThrownBy(() -> merged(whole, again))
                .hasMessageContaining("both have keepalive, 1,000 timers, G1, with different figures");
        assertThatThrownBy(() -> merged(rebuilt, shard(2)))
                .hasMessageContaining("differ in the build of timerlab (ff and 0123abcd)");
        assertThatThrownBy(() -> merged(whole, stored("smoke", SampleRuns.smoke())))
                .hasMessageContaining("differ in forks (3 and 1)");
        assertThat(dir.resolve("merged")).doesNotExist();
    }

    @Test
    void formatOneIsNeverMergedWithTheNewMethodAndStaysWhatItIsWhenCopied() {
        Path old = Path.of("src/test/resources/runs/format-1");

        assertThatThrownBy(() -> merged(old, stored("new", WHOLE))).hasMessageContaining("they differ in method");
        assertThat(merged(old)).isEqualTo(new RunFolder(old).read());
    }

    @Test
    void latencyShardsMergeButNotWithAMatrixRun() {
        Run whole = new RunFolder(Path.of("src/test/resources/runs/latency-format-1")).read();
        Path first = stored("first", SampleRuns.shard(whole, 1, 2));

        assertThat(merged(stored("second", SampleRuns.shard(whole, 2, 2)), first)
                        .cells())
                .isEqualTo(whole.cells());
        assertThatThrownBy(() -> merged(first, shard(1))).hasMessageContaining("they differ in kind");
    }

    @ParameterizedTest
    @CsvSource({"latency-format-1, latency.csv", "format-1, results.csv"})
    void aCopyThatWasKilledBeforeItsLastFileCanBeRetried(String stored, String lastFile) throws IOException {
        Path source = Path.of("src/test/resources/runs", stored);
        Run copy = merged(source);
        Files.delete(dir.resolve("merged").resolve(lastFile));

        assertThat(merged(source)).isEqualTo(copy);
    }

    @Test
    void writesOverNoInputNoOtherRunAndNoStrayFile() throws IOException {
        Merge merge = new Merge(List.of(shard(1), shard(2)));
        Files.writeString(dir.resolve("run.json"), "the user's");
        merged(shard(3));

        assertThatThrownBy(() -> merge.write(new RunFolder(shard(1).resolve("."))))
                .hasMessageContaining("is one of the runs to merge");
        assertThatThrownBy(() -> merge.write(new RunFolder(dir.resolve("merged"))))
                .hasMessageContaining("holds a different run");
        assertThatThrownBy(() -> merge.write(new RunFolder(dir))).hasMessageContaining("already has run.json");
    }
}
