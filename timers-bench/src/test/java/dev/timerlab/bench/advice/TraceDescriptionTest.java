package dev.timerlab.bench.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.advice.TraceDescription.Bursts;
import dev.timerlab.bench.advice.TraceDescription.Delay;
import dev.timerlab.bench.advice.TraceDescription.Live;
import dev.timerlab.bench.trace.Samples;
import dev.timerlab.bench.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceDescriptionTest {
    @TempDir
    Path temp;

    @Test
    void theManualsExampleIsCountedByEffect() throws IOException {
        // a is live for all 4,500 ns, and b for 2,000.
        assertThat(TraceDescription.of(load(Samples.EXAMPLE)))
                .isEqualTo(new TraceDescription(
                        5,
                        4_500,
                        2,
                        1,
                        0,
                        1,
                        1,
                        new Live(6_500.0 / 4_500, 2, 1),
                        List.of(new Delay(2_000, 1), new Delay(5_000, 1), new Delay(7_000, 1)),
                        new Bursts(4, 4, 1)));
    }

    @Test
    void nginxHasItsKnownOutcome() {
        TraceDescription nginx = TraceDescription.of(Trace.bundledNginx());
        assertThat(List.of(nginx.schedules(), nginx.reschedules(), nginx.cancels(), nginx.fires()))
                .containsExactly(9_563L, 18_506L, 7_696L, 1_682L);
        assertThat(nginx.text()).contains("949 at the peak", "82.1% of the timers that end", "most common 5 s");
    }

    @Test
    void theEndsOfTimeDoNotOverflow() throws IOException {
        TraceDescription trace = TraceDescription.of(load("time_ns,op,timer,deadline_ns\n" + Long.MIN_VALUE
                + ",schedule,a," + Long.MAX_VALUE + "\n" + Long.MAX_VALUE + ",schedule,b,0\n"));
        assertThat(trace.durationNs()).isEqualTo(0x1p64);
        assertThat(trace.fires()).isEqualTo(2);
        assertThat(trace.text()).contains("214,000 days");
    }

    @Test
    void anExcerptStartsWithWhatIsPendingAndEndsAsTheTraceDoes() throws IOException {
        Trace nginx = Trace.bundledNginx();
        TraceDescription head = excerpt(nginx, 0, 20_001);
        TraceDescription tail = excerpt(nginx, 20_000, nginx.rows());
        assertThat(head.fires() + tail.fires()).isEqualTo(1_682);
        assertThat(tail.schedules() - tail.cancels() - tail.fires()).isEqualTo(185);
        assertThat(excerpt(nginx, 0, nginx.rows())).isEqualTo(TraceDescription.of(nginx));
    }

    @ParameterizedTest
    @CsvSource({
        "400000, 10, 9, 0, 400000",
        "9000000, 10, 9, 0, 500000",
        "9000000, 100000, 5000000, 4500000, 5500000",
        "9000000, 2000000, 8999999, 6000000, 9000000"
    })
    void aLongTraceIsCutRoundItsPeak(int rows, int peak, int peakRow, int from, int to) {
        TraceDescription trace = new TraceDescription(
                rows, 1e9, 1, 0, 0, 0, 0, new Live(1, peak, peakRow), List.of(), new Bursts(1, 1, 1));
        assertThat(Excerpt.of(trace)).isEqualTo(new Excerpt(from, to));
    }

    private TraceDescription excerpt(Trace trace, int from, int to) throws IOException {
        Path file = temp.resolve("excerpt.csv");
        new Excerpt(from, to).write(trace.asRows(), file);
        return TraceDescription.of(Trace.load(file, null));
    }

    private Trace load(String csv) throws IOException {
        return Trace.load(Files.writeString(temp.resolve("t.csv"), csv), null);
    }
}
