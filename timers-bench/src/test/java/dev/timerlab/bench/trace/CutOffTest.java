package dev.timerlab.bench.trace;

import static dev.timerlab.bench.trace.Samples.EXAMPLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CutOffTest {
    static final String RECORDING = """
            time_ns,op,timer,deadline_ns,timerlab_note
            10,schedule,t1,5000,
            20,schedule,t12,123456,
            30,cancel,t12,,
            6000,poll,,,
            6000,poll,,,end
            """;

    private final List<String> warnings = new ArrayList<>();

    @Test
    void readsARecordingCutAtAnyByteUpToItsLastWholeRow() {
        List<Row> all = read(RECORDING);
        assertThat(warnings).isEmpty();
        for (int length = RECORDING.indexOf("20,"); length < RECORDING.length() - 1; length++) {
            String cut = RECORDING.substring(0, length);
            assertThat(read(cut))
                    .isEqualTo(all.subList(
                            0, (int) cut.chars().filter(c -> c == '\n').count() - 1));
            assertThat(warnings).singleElement().asString().contains("cut off");
        }
        assertThat(read(RECORDING.strip())).isEqualTo(all);
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {RECORDING, EXAMPLE, Samples.TWITTER})
    void readsOnlyTheWholeRowsOfCutCompressedData(String trace) throws IOException {
        List<Row> all = read(trace);
        for (boolean zstd : new boolean[] {false, true}) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            int firstRowsEnd = 0;
            try (OutputStream out = zstd ? Compression.ZSTD.compress(packed) : new GZIPOutputStream(packed, true)) {
                for (int i = 0; i < trace.length(); i++) {
                    out.write(trace.charAt(i));
                    out.flush();
                    firstRowsEnd = i == 70 ? packed.size() : firstRowsEnd;
                }
            }
            List<Row> rows = List.of();
            for (int length = firstRowsEnd; length < packed.size(); length++) {
                rows = read(Arrays.copyOf(packed.toByteArray(), length));
                assertThat(rows).isEqualTo(all.subList(0, rows.size()));
                assertThat(warnings).singleElement().asString().contains("cut off");
            }
            assertThat(rows).isEqualTo(all);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"50", "5000,", "5000,sched", "5000,schedule,c", "5000,schedule,c,", "\0\0\0"})
    void skipsTheMereBeginningOfALastRowInAnyFile(String piece) {
        List<Row> whole = read(EXAMPLE);
        assertThat(read(EXAMPLE + piece)).isEqualTo(whole);
        assertThat(warnings).singleElement().asString().contains("line 7", "cut off");
    }

    @ParameterizedTest
    @ValueSource(strings = {"50,poll", "5000,fire,c,", "5000,schedule,c,soon"})
    void stillRefusesALastRowThatIsWrong(String row) {
        assertThatThrownBy(() -> read(EXAMPLE + row)).hasMessageContaining("line 7");
    }

    @Test
    void readsATypedLastRowAndWarnsOnlyIfItsDeadlineIsPast() {
        assertThat(read(EXAMPLE + "5000,schedule,c,9000")).endsWith(new Row(5000, Op.SCHEDULE, "c", 9000));
        assertThat(warnings).isEmpty();
        assertThat(read(EXAMPLE + "5000,schedule,c,90")).endsWith(new Row(5000, Op.SCHEDULE, "c", 90));
        assertThat(warnings).singleElement().asString().contains("may be cut off");
    }

    @ParameterizedTest
    @ValueSource(strings = {"8", "8,f,1,1", "8,f,1,1,1,se", "8,f,g,1,1,1,set,"})
    void skipsTheBeginningOfALastTwitterRow(String piece) {
        List<Row> whole = read(Samples.TWITTER);
        assertThat(read(Samples.TWITTER + piece)).isEqualTo(whole);
        assertThat(warnings).singleElement().asString().contains("line 12", "cut off");
    }

    private List<Row> read(String content) {
        return read(content.getBytes(UTF_8));
    }

    private List<Row> read(byte[] content) {
        warnings.clear();
        return Samples.read("t", content, warnings::add, Samples::drain);
    }
}
