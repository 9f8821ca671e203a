package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.report.compare.RunDiff;
import dev.timerlab.bench.report.compare.Tolerance;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.SampleRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a run's folder is damaged, it is refused with a message, or else everything can be made from it. */
class DamageTest {
    private static final int TRIALS = Integer.getInteger("trials", 300);
    private static final int DRAWN_ONE_IN = 12;
    private static final Pattern TOKEN = Pattern.compile("\"[^\"\\n]*\"|[\\w.-]+|\\[[^\\[\\]]*]|\\{[^{}]*}");
    private static final List<String> JUNK = List.of(
            "",
            "null",
            "true",
            "[]",
            "{}",
            "[null]",
            "\"\"",
            "\"x\"",
            "0",
            "-1",
            "1",
            "0.5",
            "1e-300",
            "0.000001",
            "1e19",
            "1e308",
            "1e999999999",
            "NaN",
            "2147483647",
            "9223372036854775807",
            "-9223372036854775808",
            "\"\\ud800\\u0000\"",
            "\"" + "long ".repeat(150) + "\"",
            "pending",
            "\n");

    @ParameterizedTest
    @ValueSource(strings = {"run.json", "results.csv", "workloads.json", "forks.csv"})
    void givesAMessageOrAReport(String file, @TempDir Path dir) throws IOException {
        Run sound = SampleRuns.of(
                2, SampleRuns.timed("radix-wheel", 1, 20.0, 21.0), SampleRuns.timed("netty-heap", 1, 50.0, 55.0));
        RunFolder folder = new RunFolder(dir);
        SampleRuns.store(sound, dir);
        String text = Files.readString(dir.resolve(file));
        List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            MatchResult token = tokens.get(random.nextInt(tokens.size()));
            String rest = trial % 10 == 9 ? "" : JUNK.get(random.nextInt(JUNK.size())) + text.substring(token.end());
            Files.writeString(dir.resolve(file), text.substring(0, token.start()) + rest);
            try {
                Run run = folder.read();
                assertThat(TerminalReport.text(run)
                                + RunDiff.of(sound, run, new Tolerance(0.1, 0.3))
                                        .markdown())
                        .doesNotContain("NaN×", "Infinity×");
                if (trial % DRAWN_ONE_IN == 0) {
                    Report.page(run).figures().forEach(Figure::image);
                }
            } catch (BadInputException refusal) {
                assertThat(refusal.getMessage())
                        .doesNotContain("\n", "java.", "jackson", "dev.timerlab")
                        .hasSizeLessThan(600);
                refused++;
            }
        }
        // forks.csv is mostly digits, and a changed digit is still a figure.
        assertThat(refused).isBetween(file.equals("forks.csv") ? TRIALS / 3 : TRIALS / 2, TRIALS - 1);
    }
}
