package dev.timerlab.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.result.SampleRuns;
import java.util.List;
import java.util.stream.DoubleStream;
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
        assertThat(Stream.of("a-b", "a b", "A-b", "a_b", "../a/b", "日本", "中国").map(Words::slug))
                .doesNotHaveDuplicates()
                .allMatch(slug -> slug.matches("[a-z0-9-]+"));
    }

    @Test
    void everySubjectHasAColourAndAMarkerOfItsOwn() {
        List<Look> looks = SampleRuns.full().info().plan().subjects().stream()
                .map(subject -> Look.of(subject.name()))
                .toList();

        assertThat(looks).hasSize(13).extracting(Look::rgb).doesNotHaveDuplicates();
        assertThat(looks)
                .extracting(look -> look.outline() + " " + look.solid())
                .doesNotHaveDuplicates();
        assertThat(looks)
                .extracting(Look::outline)
                .doesNotContain(Look.of("com.example.Calendar").outline());
    }

    @Test
    void aLogAxisIgnoresZerosAndThinsItsTicks() {
        assertThat(Axis.log(DoubleStream.of(0, 10, 100), 4, Words::number).ticks())
                .containsExactly(10.0, 20.0, 50.0, 100.0);
        assertThat(Axis.log(DoubleStream.of(1, 1e6), 4, Words::number).ticks()).containsExactly(1.0, 1e2, 1e4, 1e6);
    }

    @Test
    void crowdedLabelsMoveApartAndStayBesideThePlot() {
        assertThat(Labels.spread(new double[] {0, 1, 100, 100, 200}, 0, 200)).containsExactly(0, 18, 91, 109, 200);
    }
}
