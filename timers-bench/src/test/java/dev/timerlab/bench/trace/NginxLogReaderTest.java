package dev.timerlab.bench.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.bench.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NginxLogReaderTest {
    private static final long MS = 1_000_000;

    private final List<String> warnings = new ArrayList<>();

    @Test
    void appliesADeltaToTheHandlersLoggedBeforeIt() {
        assertThat(read("""
                1 *1 event timer add: 3: 100:1100
                1 *2 event timer add: 4: 10:1010
                1 timer delta: 590
                1 epoll timer: 10
                1 *7 event timer del: 3: 1100
                1 *2 event timer del: 4: 1010
                1 timer delta: 12
                """)).containsExactly("1000 SCHEDULE 1-0 1100", "1000 SCHEDULE 1-1 1010", "1012 CANCEL 1-0 0");
    }

    @Test
    void takesADeletionAndAnAddForARescheduleUnlessTheTimerExpired() {
        assertThat(read("""
                1 event timer add: 3: 500:1500
                1 epoll timer: 500
                1 event timer: 3, old: 1500, new: 1900
                1 event timer del: 3: 1500
                1 event timer add: 3: 500:1900
                1 timer delta: 400
                1 epoll timer: 500
                1 timer delta: 500
                1 event timer del: 3: 1900
                1 event timer add: 3: 500:2400
                """))
                .containsExactly(
                        "1000 SCHEDULE 1-0 1500", "1400 RESCHEDULE 1-0 1900", "1900 POLL  0", "1900 SCHEDULE 1-1 2400");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "-1514238336", "99999999999999999999"})
    void keepsEqualTimersApartWhateverTheirIdent(String ident) {
        assertThat(read("""
                1 event timer add: X: 5:15
                1 event timer add: X: 5:15
                1 event timer del: X: 15
                """.replace("X", ident)))
                .containsExactly("10 SCHEDULE 1-0 15", "10 SCHEDULE 1-1 15", "10 CANCEL 1-0 0");
    }

    @Test
    void mergesWorkersInOrderOfTime() {
        assertThat(read("""
                1 event timer add: 3: 10:110
                2 event timer add: 3: 10:110
                1 epoll timer: 10
                2 epoll timer: 10
                2 event timer del: 3: 110
                1 timer delta: 11
                1 event timer del: 3: 110
                2 timer delta: 9
                """))
                .containsExactly("100 SCHEDULE 1-0 110", "100 SCHEDULE 2-0 110", "109 CANCEL 2-0 0", "111 POLL  0");
    }

    @Test
    void ignoresTimersFromBeforeTheLog() {
        assertThat(read("""
                1 event timer del: 8: 500
                1 timer delta: 7
                1 event timer add: 3: 10:110
                1 event timer del: 9: 110
                """)).containsExactly("100 SCHEDULE 1-0 110");
    }

    @Test
    void skipsOtherLinesWhateverTheyHold() {
        String log = """
                1 http header: "ÿþ event timer add: 9: 1:2"
                Host: é
                1 event timer add: 3: 10:110
                1 timer delta: 0
                """;
        assertThat(read(log.replace("\n", "\r\n"))).containsExactly("100 SCHEDULE 1-0 110");
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"event timer add: 4: 10", "event timer add: 4: 10:11", "timer delta:", "event ti", "*1"})
    void skipsALastLineThatWasCutOff(String piece) {
        assertThat(read("1 event timer add: 3: 10:110\n1 timer delta: 0\n1 " + piece))
                .containsExactly("100 SCHEDULE 1-0 110");
        assertThat(warnings).containsExactly("t.log, line 3: the last line is cut off, and was skipped");
    }

    @Test
    void warnsOfALastDeletionThatLostDigits() {
        assertThat(read("1 event timer add: 3: 10:900010\n1 timer delta: 0\n1 event timer del: 3: 9000"))
                .hasSize(1);
        assertThat(warnings).singleElement().asString().contains("cut off");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bug] 1#1: event timer del: 3: 110                                  | damaged line
            1 recv: fd:2026/01/02 03:04:05 [debug] 1#1: event timer del: 3: 110 | damaged line
            Jan 02 host systemd-journald[9]: Suppressed 512 messages from nginx | dropped lines
            Jan 02 host last message repeated 3 times                          | dropped lines
            """)
    void warnsOfTimerMessagesThatAreLost(String line, String cause) {
        assertThat(read("1 event timer add: 3: 10:110\n1 timer delta: 0\n" + line + "\n"))
                .hasSize(1);
        assertThat(warnings).singleElement().asString().contains("line 3", cause);
    }

    @Test
    void refusesALogInAnotherFormAppendedToAPlainOne() throws IOException {
        String plain = "1 event timer add: 3: 10:110\n" + "1 epoll timer: 10\n".repeat(2_000);
        byte[] more = Samples.resource(Samples.NGINX_SMALL);
        for (String ending : List.of(".gz", ".zst")) {
            String compressed = new String(Samples.pack(ending, more), ISO_8859_1);
            assertThatThrownBy(() -> read(plain + compressed)).hasMessageContainingAll("line 2002", "compressed");
        }
        String wide = new String(more, ISO_8859_1).replaceAll("(?s).", "$0\0");
        assertThatThrownBy(() -> read(plain + wide)).hasMessageContainingAll("line 2002", "UTF-16");
    }

    @Test
    void warnsOfALogWithoutTurns() {
        read("1 event timer add: 3: 10:110\n");
        assertThat(warnings).singleElement().asString().contains("no 'timer delta' lines");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 event timer add: 4: 10:100009         | time goes back
            2 event timer add: 4: 10:20             | time goes back
            1 event timer add: 4: soon              | cannot read the timer message
            1 event timer add: 4: 1:99999999999999  | out of range
            """)
    void namesTheLineAndTheCauseOfAFault(String line, String cause) {
        assertThatThrownBy(() -> read("1 event timer add: 3: 10:100010\n\n" + line + "\n"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("t.log, line 3: ", cause);
    }

    /** Rows do not say which turn of a millisecond they belong to, so the last wait of each is the one checked. */
    @Test
    void agreesWithHowLongNginxChoseToWait() throws IOException {
        byte[] packed = Samples.resource(Samples.NGINX_KEEPALIVE);
        Deque<Row> rows = new ArrayDeque<>(Samples.rows("t.log.gz", packed));
        Map<String, Long> pending = new HashMap<>();
        long now = rows.getFirst().time();
        int checked = 0;
        try (InputStream log = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            Matcher turn = Pattern.compile("(?s)epoll timer: (\\d+).*?timer delta: (\\d+)")
                    .matcher(new String(log.readAllBytes(), ISO_8859_1));
            while (turn.find()) {
                long elapsed = Long.parseLong(turn.group(2)) * MS;
                if (elapsed > 0) {
                    assertThat(earliestDeadline(rows, pending, now) - now)
                            .isEqualTo(Long.parseLong(turn.group(1)) * MS);
                    checked++;
                }
                now += elapsed;
            }
        }
        assertThat(checked).isGreaterThan(5_000);
    }

    private static long earliestDeadline(Deque<Row> rows, Map<String, Long> pending, long now) {
        while (!rows.isEmpty() && rows.getFirst().time() <= now) {
            Row row = rows.removeFirst();
            // A cancel's deadline is 0, so the next line ends its timer.
            pending.put(row.timer(), row.deadline());
        }
        pending.values().removeIf(deadline -> deadline <= now);
        return pending.values().stream().min(Long::compare).orElseThrow();
    }

    /** Expands a leading process id into nginx's prefix, and gives rows with times in milliseconds. */
    private List<String> read(String log) {
        byte[] content = log.replaceAll("(?m)^(\\d+) ", "2026/01/02 03:04:05 [debug] $1#$1: ")
                .getBytes(ISO_8859_1);
        return Samples.read("t.log", content, warnings::add, Samples::drain).stream()
                .map(row -> row.time() / MS + " " + row.op() + " " + row.timer() + " " + row.deadline() / MS)
                .toList();
    }
}
