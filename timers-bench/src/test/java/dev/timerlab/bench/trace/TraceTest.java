package dev.timerlab.bench.trace;

import static dev.timerlab.bench.trace.Samples.HEADER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTest {
    private static final LoadLimit LIMIT = new LoadLimit(5);

    @Test
    void holdsEveryRowWithTimersNumbered() {
        Trace trace = load(Samples.EXAMPLE);
        assertThat(IntStream.range(0, trace.rows())
                        .mapToObj(i ->
                                trace.time(i) + " " + trace.op(i) + " " + trace.timer(i) + " " + trace.deadline(i)))
                .containsExactly(
                        "0 SCHEDULE 0 5000",
                        "1000 SCHEDULE 1 3000",
                        "2000 RESCHEDULE 0 9000",
                        "4000 POLL 0 0",
                        "4500 CANCEL 1 0");
        assertThat(trace.timers()).isEqualTo(2);
        assertThat(trace.peakLive()).isEqualTo(2);
    }

    @Test
    void reusesANumberAtOnceAfterACancel() {
        assertThat(load(HEADER + "0,schedule,a,9\n1,cancel,a\n1,schedule,b,9").timers())
                .isEqualTo(1);
    }

    @Test
    void reusesANumberOnlyWhenACoarseWheelHasFiredItsTimer() {
        long later = 1 + Trace.COARSEST_RESOLUTION;
        Trace trace = load(HEADER + "0,schedule,a,1\n2,schedule,b,3\n" + later + ",schedule,c,0");
        assertThat(IntStream.range(0, 3).map(trace::timer)).containsExactly(0, 1, 0);
        assertThat(trace.peakLive()).isEqualTo(1);
    }

    @Test
    void keepsTheNumberOfATimerAtTheEndOfTime() {
        Trace trace = load(HEADER + "0,schedule,a," + Long.MAX_VALUE + "\n1,cancel,b");
        assertThat(trace.timer(1)).isNotEqualTo(trace.timer(0));
    }

    @Test
    void refusesRowsPastTheLimit() {
        assertThatThrownBy(() -> load(Samples.EXAMPLE + "5000,poll"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("t.csv", "limit is 5 rows", "--from", "--for");
    }

    @Test
    void refusesALongFileByItsLinesWithoutParsingThem(@TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("t.csv.zst"),
                Samples.pack(".zst", "?\n".repeat(2_000).getBytes(UTF_8)));
        assertThatThrownBy(() -> LIMIT.checkLines(file)).hasMessageContainingAll("limit is 5 rows", "timerlab convert");
        assertThatNoException().isThrownBy(() -> new LoadLimit(2_000).checkLines(file));
    }

    @Test
    void bundlesTheNginxLogWithFewNumbers() {
        Trace trace = Trace.bundledNginx();
        assertThat(IntStream.range(0, trace.rows()).filter(row -> trace.deadline(row) != 0))
                .hasSize(28_069);
        assertThat(trace.peakLive()).isBetween(900, 1000);
        assertThat(trace.timers()).isBetween(trace.peakLive(), trace.peakLive() + 20);
    }

    private static Trace load(String content) {
        return Samples.read(
                "t.csv", content.getBytes(UTF_8), warning -> {}, rows -> TraceBuilder.build("t.csv", rows, LIMIT));
    }
}
