package dev.timerlab.bench.trace;

import static dev.timerlab.bench.trace.Samples.EXAMPLE;
import static dev.timerlab.bench.trace.Samples.HEADER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.timerlab.bench.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTraceReaderTest {
    static Stream<Arguments> savedForms() {
        return Stream.of(
                argumentSet("clean", EXAMPLE),
                argumentSet("byte-order mark", "\uFEFF" + EXAMPLE.replace("time_ns", "\"time_ns\"")),
                argumentSet("CRLF", EXAMPLE.replace("\n", "\r\n")),
                argumentSet("CR", EXAMPLE.replace("\n", "\r")),
                argumentSet("no final line break", EXAMPLE.strip()),
                argumentSet("semicolons", EXAMPLE.replace(',', ';')),
                argumentSet("tabs", EXAMPLE.replace(',', '\t')),
                argumentSet("spaces", EXAMPLE.replace(",", " , ").replace("\n", " \n")),
                argumentSet(
                        "capitals",
                        EXAMPLE.toUpperCase(Locale.ROOT).replace(",A,", ",a,").replace(",B,", ",b,")),
                argumentSet("units in brackets", EXAMPLE.replace("_ns", " (ns)")),
                argumentSet("a title", "Timers, \"by time\n\nsep=,\n" + EXAMPLE),
                argumentSet("empty rows", EXAMPLE.replace("\n", "\n\n,,,\n  \n")),
                argumentSet("short rows", EXAMPLE.replaceAll(",+\n", "\n")),
                argumentSet("reordered columns", EXAMPLE.replaceAll("(?m)^(\\w+),(.*)$", "$2,$1")),
                argumentSet("extra columns", EXAMPLE.replaceAll("(?m)^(.+)$", "time,$1,\"x;y,z\"")));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void readsEverySavedFormLikeTheCleanOne(String content) {
        assertThat(Samples.rows("t.csv", content))
                .containsExactly(
                        new Row(0, Op.SCHEDULE, "a", 5000),
                        new Row(1000, Op.SCHEDULE, "b", 3000),
                        new Row(2000, Op.RESCHEDULE, "a", 9000),
                        Row.poll(4000),
                        Row.cancel(4500, "b"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            , | ns | 9223372036854775807   | 9223372036854775807
            , | ns | -9223372036854775808  | -9223372036854775808
            , | s  | 1798704000.000000001  | 1798704000000000001
            , | s  | -9223372036.854775808 | -9223372036854775808
            , | ms | 1.500                 | 1500000
            , | us | .5                    | 500
            , | µs | +2                    | 2000
            , | ns | 1.5E+03               | 1500
            , | s  | 1e-9                  | 1
            , | ns | "1,234,567"           | 1234567
            , | ms | "1,5"                 | 1500000
            ; | ms | 1,500                 | 1500000
            ; | ms | 0.001                 | 1000
            ; | us | 1.234,5               | 1234500
            ; | ns | 1 234                 | 1234
            ; | ns | 4,5E+03               | 4500
            """)
    void convertsTimesExactly(char delimiter, String unit, String cell, long nanos) {
        String content = "time_U,op,timer,deadline_U\nX,schedule,a,X"
                .replace(',', delimiter)
                .replace("U", unit)
                .replace("X", cell);
        assertThat(Samples.rows("t.csv", content)).containsExactly(new Row(nanos, Op.SCHEDULE, "a", nanos));
    }

    @Test
    void givesEachTimeColumnItsOwnUnit() {
        assertThat(Samples.rows("t.csv", "time_us,op,timer,deadline_s\n1,schedule,a,1"))
                .containsExactly(new Row(1000, Op.SCHEDULE, "a", 1_000_000_000));
    }

    @Test
    void takesTheDecimalMarkFromEarlierCells() {
        assertThat(Samples.rows("t.csv", "time_us;op;timer;deadline_us\n0.5;schedule;a;1.500"))
                .containsExactly(new Row(500, Op.SCHEDULE, "a", 1500));
    }

    @Test
    void roundsBelowANanosecondAndWarnsOnce() {
        List<String> warnings = new ArrayList<>();
        byte[] content =
                "time_s,op,timer,deadline_s\n0.30000000000000004,schedule,a,0.7999999999999999".getBytes(UTF_8);
        assertThat(Samples.read("t.csv", content, warnings::add, Samples::drain))
                .containsExactly(new Row(300_000_000, Op.SCHEDULE, "a", 800_000_000));
        assertThat(warnings).singleElement().asString().contains("line 2", "rounded");
    }

    @Test
    void keepsDifferentNamesApart() {
        String content = HEADER + "0,cancel,a\n0,cancel,A\n0,cancel,\" a\"\n0,cancel,\"a,\n\"\"b\"\n0,cancel,é\n";
        assertThat(Samples.rows("t.csv", content))
                .extracting(Row::timer)
                .containsExactly("a", "A", " a", "a,\n\"b", "é");
    }

    @Test
    void refusesOtherEncodingsOnlyInATimersName() {
        String content = "Durée\n" + HEADER + "0,cancel,a,\n";
        assertThat(Samples.rows("t.csv", content.getBytes(ISO_8859_1))).containsExactly(Row.cancel(0, "a"));
        assertThatThrownBy(() -> Samples.rows("t.csv", (content + "0,cancel,é,\n").getBytes(ISO_8859_1)))
                .hasMessageContainingAll("line 4", "not UTF-8");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("title\ntime,op,timer,deadline_ns\n", 2, "time column has no known unit"),
                arguments("time_ns,op,timer,deadline_min\n", 1, "deadline column has no known unit"),
                arguments(
                        "0,schedule,a,9\n" + HEADER + "1,poll\n",
                        2,
                        "header comes after a row of the trace, on line 1"),
                arguments("time_ns,op,timer\n", 1, "no deadline column"),
                arguments("time_ms," + HEADER, 1, "more than one time column"),
                arguments(HEADER + "5,poll\r\n\r\n4,poll\r\n", 4, "time goes back"),
                arguments(HEADER + "0,cancel,\"a\nb\"\n0,fire,a\n", 4, "unknown op 'fire'"),
                arguments(HEADER + "0,schedule,a,\n", 2, "deadline_ns is missing"),
                arguments(HEADER + ",schedule,a,1\n", 2, "time_ns is missing"),
                arguments(HEADER + "0,cancel,,\n", 2, "timer is missing"),
                arguments(HEADER + "NaN,poll\n", 2, "'NaN' is not a number"),
                arguments(HEADER + "9223372036854775808,poll\n", 2, "out of range"),
                arguments(HEADER + "1e999999999,poll\n", 2, "exponent of 999"),
                arguments(HEADER + "1e-999999999,poll\n", 2, "exponent of 999"),
                arguments(HEADER + "9".repeat(101) + ",poll\n", 2, "limit of 100 characters"),
                arguments(HEADER + "\"1,500\",poll\n", 2, "'1,500' is ambiguous"),
                arguments(HEADER.replace(',', ';') + "1.500;poll\n", 2, "'1.500' is ambiguous"),
                arguments(HEADER + "0,schedule,a,1,5\n", 2, "5 cells"),
                arguments(HEADER + "0,cancel,\"a\n1,poll\n", 2, "quote is not closed"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void namesTheLineAndTheCauseOfAFault(String content, int line, String cause) {
        assertThatThrownBy(() -> Samples.rows("t.csv", content))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("t.csv, line " + line + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void limitsARowButNotTheFile() {
        String longRow = "0,cancel," + "x".repeat(TraceText.RECORD_LIMIT - 9) + "\n";
        assertThat(Samples.rows("t.csv", HEADER + longRow.repeat(3))).hasSize(3);
        assertThatThrownBy(() -> Samples.rows("t.csv", HEADER + "0,cancel,\"" + longRow.repeat(3)))
                .hasMessageContainingAll("line 2", "limit of 1,000,000 characters");
    }
}
