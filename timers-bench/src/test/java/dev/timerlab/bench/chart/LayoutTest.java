package dev.timerlab.bench.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
    @ParameterizedTest
    @CsvSource({"0, 0", "0.5, 0.5 ns", "999.4, 999 ns", "999.6, 1 µs", "1048576, 1.05 ms", "8.64e13, '86,400 s'"})
    void durationsTakeTheirNaturalUnit(double ns, String text) {
        assertThat(Words.duration(ns)).isEqualTo(text);
    }

    @Test
    void namesThatDifferKeepDifferentFileNames() {
        assertThat(Stream.of("Aa", "BB", "a-b", "a b", "A-b", "a_b", "../a/b", "日本", "中国")
                        .map(Figure::name))
                .doesNotHaveDuplicates()
                .allMatch(slug -> slug.matches("[a-z0-9-]+"));
    }

    @Test
    void spareLooksDifferAndDoNotDependOnTheOrderOfNames() {
        List<String> names =
                IntStream.range(0, 84).mapToObj(i -> "wheel[slots=" + i + "]").toList();
        Map<String, Look> few = Look.assign(names.subList(0, 7), Map.of());

        assertThat(few.values()).extracting(Look::rgb).doesNotHaveDuplicates();
        assertThat(Look.assign(names.subList(0, 12), Map.of()).values())
                .extracting(look -> look.shape() + " " + look.solid())
                .doesNotHaveDuplicates();
        assertThat(Look.assign(names, Map.of()).values()).doesNotHaveDuplicates();
        assertThat(Look.assign(List.of("a", "b"), Map.of())).isEqualTo(Look.assign(List.of("b", "a"), Map.of()));
    }

    @Test
    void aLogAxisIgnoresZerosAndThinsItsTicks() {
        assertThat(Axis.log(DoubleStream.of(0, 10, 100), 4, Words::number).ticks())
                .containsExactly(10.0, 20.0, 50.0, 100.0);
        assertThat(Axis.log(DoubleStream.of(1, 1e6), 4, Words::number).ticks()).containsExactly(1.0, 1e2, 1e4, 1e6);
    }

    @Test
    void aLogAxisWithRoomForTwoTicksHasTwo() {
        assertThat(Axis.log(DoubleStream.of(19.2, 34.9), 2, Words::number).ticks())
                .containsExactly(15.0, 30.0);
        for (double low = 1; low < 10; low *= 1.1) {
            for (double span = 1; span < 1e5; span *= 1.3) {
                assertThat(Axis.log(DoubleStream.of(low, low * span), 2, Words::number)
                                .ticks())
                        .hasSize(2);
            }
        }
    }

    @Test
    void crowdedLabelsMoveApartAndStayBesideThePlot() {
        assertThat(Labels.spread(new double[] {0, 1, 100, 100, 200}, 0, 200)).containsExactly(0, 18, 91, 109, 200);
    }
}
