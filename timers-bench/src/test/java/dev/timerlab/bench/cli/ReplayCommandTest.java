package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.advice.TraceDescription;
import dev.timerlab.bench.trace.Samples;
import dev.timerlab.bench.trace.Trace;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class ReplayCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void printsASummaryForTheDefaultQueue() throws IOException {
        replay(Samples.EXAMPLE);
        assertThat(out.toString()).isEqualToNormalizingNewlines("""
                queue        radix-wheel
                resolution   1 ns (exact)
                duration     4.5 us
                rows         5
                schedules    2
                reschedules  1
                cancels      1 (1 not pending)
                fired        1
                pending      1
                peak live    2
                """);
    }

    @Test
    void saysHowAdviseCountsWhenRowsAreNotNamedForTheirEffect() throws IOException {
        replay(Samples.HEADER + "0,schedule,a,9\n1,schedule,a,9\n2,schedule,a,9\n10,reschedule,a,20\n");
        assertThat(out.toString())
                .contains("schedules    3", "reschedules  1", "advise", "2 of these rows started a timer, and 2 moved");
        TraceDescription byEffect = TraceDescription.of(Trace.load(folder.resolve("t.csv"), null));
        assertThat(List.of(byEffect.schedules(), byEffect.reschedules())).containsExactly(2L, 2L);
    }

    @Test
    void printsOneJsonObjectAndKeepsWarningsOutOfIt() throws IOException {
        replay(Samples.EXAMPLE + "4500.25,poll", "--json", "--queue", "netty-heap", "--format", "csv");
        JsonNode summary = new ObjectMapper().readTree(out.toString());
        assertThat(Stream.of("queue", "fired", "pending", "peakLive")
                        .map(key -> summary.get(key).asText()))
                .containsExactly("netty-heap", "1", "1", "2");
        assertThat(summary.fieldNames()).toIterable().hasSize(11).doesNotContain("moves");
        assertThat(out.toString()).hasLineCount(1);
        assertThat(err.toString()).startsWith("timerlab: warning: ").contains("line 7");
    }

    @ParameterizedTest
    @CsvSource({"--queue, no-op, keeps no timers", "--queue, heap, radix-wheel", "--format, xml, 'csv, nginx'"})
    void refusesWhatItCannotReplayWith(String option, String value, String message) {
        assertThatThrownBy(() -> replay(Samples.EXAMPLE, option, value))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
        assertThat(out.toString()).isEmpty();
    }

    private void replay(String content, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), content);
        ReplayCommand command = new ReplayCommand();
        new CommandLine(command)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .parseArgs(Stream.concat(Stream.of(file.toString()), Stream.of(options))
                        .toArray(String[]::new));
        assertThat(command.call()).isZero();
    }
}
