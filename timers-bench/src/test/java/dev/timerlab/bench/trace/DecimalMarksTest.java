package dev.timerlab.bench.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalMarksTest {
    private static final String TABS = "time_us\top\ttimer\tdeadline_us\n";
    private static final long S = 1_000_000_000;

    private final List<String> warnings = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            , | "7,000"   | "2,500,000" | 7000000
            , | 7.000     | "0,5"       | 7000000
            , | "7,000"   | "0,5"       | 7000
            , | 7.000     | 0.125       | 7000
            ; | 7,000     | 1234.5      | 7000000
            ; | 7.000     | 2.500.000   | 7000000
            ; | 7.000     | 1.250E+01   | 7000
            ; | 7,000     | 1 234,567   | 7000
            """)
    void takesTheDecimalMarkFromALaterRow(char delimiter, String ambiguous, String later, long nanos) {
        String content = "time_us,op,timer,deadline_us\n0,schedule,a,X\n1,poll\n2,schedule,b,Y\n"
                .replace(',', delimiter)
                .replace("X", ambiguous)
                .replace("Y", later);
        assertThat(Samples.rows("t", content, warnings)).hasSize(3).startsWith(new Row(0, Op.SCHEDULE, "a", nanos));
        assertThat(warnings).isEmpty();
    }

    @Test
    void takesTheDecimalMarkFromTheSameRow() {
        assertThat(Samples.rows("t", TABS + "1.000\tschedule\ta\t1.000.000\n"))
                .containsExactly(new Row(1_000_000, Op.SCHEDULE, "a", S));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 40_000})
    void keepsEveryRowAndLineNumberThatTheSearchPasses(int rowsBetween) {
        String start = TABS + "0\tschedule\ta\t7.000\n";
        String between = "1.000\tschedule\t\"é\n\"\t9.000\n\n".repeat(rowsBetween);
        String end = "2.000\tschedule\tb\t2.500.000\n3.000\tcancel\ta\n";
        assertThat(Samples.rows("t", start + between + end, warnings))
                .isEqualTo(Samples.rows("t", (start + between + end).replace(".", "")));
        assertThat(warnings).isEmpty();
        assertThatThrownBy(() -> Samples.rows("t", start + between + "5.000\tfire\n" + end))
                .hasMessageContaining("line " + (3 + 3 * rowsBetween) + ": unknown op");
    }

    @Test
    void searchesATwitterTraceToo() {
        String trace = "0,a,1,1,1,set,\"3,600\"\n\"1,000\",a,1,1,1,get,0\n\"2,000\",b,1,1,1,set,\"2,592,000\"\n";
        assertThat(Samples.rows("t", trace))
                .containsExactly(
                        new Row(0, Op.SCHEDULE, "a", 3_600 * S),
                        Row.poll(1_000 * S),
                        new Row(2_000 * S, Op.SCHEDULE, "b", 2_594_000 * S));
        assertThatThrownBy(() -> Samples.rows("t", trace + "5,c,1,1,1,set,5\n")).hasMessageContaining("line 4");
    }

    @Test
    void warnsIfNothingShowsWhatAPointBetweenTabsMeans() {
        assertThat(Samples.rows("t", TABS + "0\tschedule\ta\t7.000\n1.500\tpoll\n", warnings))
                .containsExactly(new Row(0, Op.SCHEDULE, "a", 7_000), Row.poll(1_500));
        assertThat(warnings).singleElement().asString().contains("line 2", "'7.000' is ambiguous");
    }

    @ParameterizedTest
    @ValueSource(strings = {Samples.HEADER + "0,schedule,a,7.000\n", "0;a;1;1;1;set;86,400\n"})
    void warnsOfDoubtfulDecimalsWhereNumbersAreNormallyWhole(String content) {
        assertThat(Samples.rows("t", content, warnings)).hasSize(1);
        assertThat(warnings).singleElement().asString().contains("is ambiguous");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5 7.000 2.500.000", "7.000 0.5 2.500.000", "0.5 2.500.000 7.000"})
    void refusesAnAmbiguousCellInAFileWithBothMarks(String deadlines) {
        String rows = deadlines.replaceAll("(\\S+) ?", "0\tschedule\ta\t$1\n");
        assertThatThrownBy(() -> Samples.rows("t", TABS + rows)).hasMessageContainingAll("'7.000'", "is ambiguous");
    }
}
