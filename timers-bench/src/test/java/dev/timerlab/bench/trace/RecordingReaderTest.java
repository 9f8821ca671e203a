package dev.timerlab.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.virtual.Replay;
import dev.timerlab.bench.harness.virtual.ReplayCounts;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Recordings with true times, as a replay and the advice see them. */
class RecordingReaderTest {
    private static final String HEADER = "time_ms,op,timer,deadline_ms,timerlab_note,timerlab_event,timerlab_detail\n";

    @Test
    void aTimerThatIsLateKeepsEveryOtherRowsTime() {
        assertThat(rows("0 schedule a 10", "20 schedule b 30", "25 cancel b", "500 fire a", "501 done a"))
                .containsExactly("0 SCHEDULE t1 10", "20 SCHEDULE t2 30", "25 CANCEL t2 0", "501 POLL  0");
    }

    @Test
    void aTimerThatIsCancelledWhileOverdueIsMovedOutOfTheWay() {
        assertThat(rows("0 schedule a 10", "50 cancel a"))
                .containsExactly("0 SCHEDULE t1 10", "9 RESCHEDULE t1 50", "50 CANCEL t1 0");
    }

    @Test
    void aCancelThatLostItsRaceIsNoCancel() {
        assertThat(events("0 schedule a 10", "10 cancel a", "11 fire a", "12 done a", "13 cancel a"))
                .containsExactly("SET", "STARTED", "RAN");
    }

    @Test
    void timersThatShareAKeyAreBothCountedAndNeitherSeemsLate() {
        assertThat(rows("0 schedule a 900", "1 schedule a 10", "2 cancel a", "10 fire a"))
                .containsExactly("0 SCHEDULE t1 900", "1 SCHEDULE t2 10", "2 CANCEL t2 0", "10 RESCHEDULE t1 10");
    }

    @Test
    void aWrapperCountsOnceHoweverItsRunIsReported() {
        assertThat(events("0 schedule a 10", "0 wrap a w", "10 take w")).containsExactly("SET", "WRAPPED", "FIRED");
        assertThat(events("0 schedule a 10", "0 wrap a w", "10 take w", "10 cancel a"))
                .containsExactly("SET", "WRAPPED", "CANCELLED");
        assertThat(events(
                        "0 schedule a 10",
                        "0 wrap a w",
                        "10 take w",
                        "10 fire w",
                        "10 fire a",
                        "11 done a",
                        "11 done w"))
                .containsExactly("SET", "WRAPPED", "STARTED", "RAN");
    }

    @Test
    void whatIsUnfinishedAtTheEndIsReported() {
        assertThat(events("0 schedule a 10", "0 schedule b 20", "10 fire a"))
                .containsExactly("SET", "SET", "STARTED", "RAN", "LEFT_PENDING");
    }

    @Test
    void anUnknownEventIsRefusedWithItsLine() {
        assertThatThrownBy(() -> rows("0 schedule a 10", "5 snooze a"))
                .hasMessageContaining("line 3")
                .hasMessageContaining("'snooze' is unknown");
    }

    @Test
    void aTimerThatIsLaterThanTheReaderCanLookAheadStillFiresOnce() {
        List<String> script = new ArrayList<>(List.of("0 schedule late 1", "0 schedule never 1"));
        script.addAll(Collections.nCopies(140_000, List.of("2 schedule b 9", "2 cancel b")).stream()
                .flatMap(List::stream)
                .toList());
        script.addAll(List.of("3 fire late", "4 cancel never"));
        assertThat(replay(script))
                .extracting(ReplayCounts::schedules, ReplayCounts::fired, ReplayCounts::pending)
                .containsExactly(140_002L, 1L, 0);
    }

    @Test
    void aReplayHasTheProgramsCountsHoweverLateOrEarlyItWas() {
        for (int seed = 0; seed < 200; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            List<String> script = new ArrayList<>();
            List<String> pending = new ArrayList<>();
            long fired = 0;
            for (int step = 0, now = 0; step < 200; step++, now += random.nextInt(3)) {
                int action = pending.isEmpty() ? 0 : random.nextInt(6);
                String timer = action < 3 ? "t" + step : pending.remove(random.nextInt(pending.size()));
                int deadline = now + random.nextInt(-3, 30);
                if (action <= 3) {
                    pending.add(timer);
                    script.add(now + (action < 3 ? " schedule " : " reschedule ") + timer + " " + deadline);
                } else {
                    script.add(now + (action == 4 ? " fire " : " cancel ") + timer);
                    fired += action == 4 ? 1 : 0;
                }
            }
            assertThat(replay(script))
                    .as("seed %d", seed)
                    .extracting(ReplayCounts::fired, ReplayCounts::pending, ReplayCounts::cancelsNotPending)
                    .containsExactly(fired, pending.size(), 0L);
        }
    }

    private static ReplayCounts replay(List<String> script) {
        return read(script, rows -> Replay.run(rows, Subjects.named("radix-wheel")));
    }

    private static List<String> rows(String... script) {
        return read(
                List.of(script),
                rows -> Stream.generate(rows::next)
                        .takeWhile(Objects::nonNull)
                        .map(row -> row.time() / 1_000_000 + " " + row.op() + " " + row.timer() + " "
                                + row.deadline() / 1_000_000)
                        .toList());
    }

    private static List<String> events(String... script) {
        return read(
                List.of(script),
                rows -> Stream.generate(rows.events()::next)
                        .takeWhile(Objects::nonNull)
                        .map(event -> event.type().name())
                        .toList());
    }

    /** A step is a time, an operation or an event, a timer, and perhaps a deadline or a detail. */
    private static <T> T read(List<String> script, Function<Rows, T> reader) {
        StringBuilder text = new StringBuilder(HEADER);
        for (String step : script) {
            Object[] words = (step + " ").split(" ", -1);
            text.append((step.matches(".* (schedule|reschedule|cancel) .*")
                            ? "%s,%s,%s,%s,,,\n"
                            : "%1$s,poll,%3$s,,,%2$s,%4$s\n")
                    .formatted(words));
        }
        return TraceReader.read(
                "t.csv", new ByteArrayInputStream(text.toString().getBytes(UTF_8)), null, warning -> {}, reader);
    }
}
