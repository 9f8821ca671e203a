package dev.timerlab.bench.trace;

import static dev.timerlab.bench.trace.Samples.HEADER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundingCheckTest {
    private final List<String> warnings = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "1.79871E+12,cancel,a",
                HEADER + "0,schedule,a,1.7987e+18",
                HEADER + "0,schedule,a,\"1,80E+12\"",
                HEADER + "0,schedule,a,1.79870400012346E+18",
                HEADER + "1.8E+09,schedule,a,1.8E+09",
                HEADER + "0,cancel,4.00012E+15",
                HEADER + "0,cancel,-4E+15",
                "0,user,4.00012E+15,1,1,1,set,5",
                "0,4.00012E+15,1,1,1,set,5",
                "1.7987E+09,a,1,1,1,set,5"
            })
    void refusesNumbersThatHaveLostDigits(String content) {
        assertThatThrownBy(() -> Samples.rows("t", content + "\n")).hasMessageContainingAll("line", "lost digits");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "0,schedule,a,3.6E+12",
                HEADER + "0,schedule,a,1.23E+08",
                HEADER + "0,schedule,a,1.7987040001234568e+18",
                HEADER + "1798704000123460000,schedule,a,1798704005123470000",
                HEADER + "0,cancel,4000123456789010000\n0,cancel,4000123456789020000",
                "0,a,1,1,1,set,2.59E+06"
            })
    void warnsOfNumbersThatMayHaveLostDigits(String content) {
        assertThat(Samples.rows("t", content + "\n", warnings)).isNotEmpty();
        assertThat(warnings).singleElement().asString().contains("lost digits");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5E+03,schedule,1e+05,1.5E+03",
                "0,schedule,a,1.798704000123E+12",
                "0,schedule,a,1.25E12",
                "0,cancel,'4.00012E+15",
                "1798704000123456000,schedule,a,1798704005123460000",
                "1798704000123000000,schedule,a,1798704005123000000",
                "0,cancel,4000123456789010000\n0,cancel,4000123456789010001"
            })
    void readsExactNumbersWithoutAWord(String rows) {
        assertThat(Samples.rows("t", HEADER + rows + "\n", warnings)).isNotEmpty();
        assertThat(warnings).isEmpty();
    }
}
