package dev.timerlab.bench.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceWriterTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"t.csv", "t.csv.gz", "t.csv.zst"})
    void keepsEveryNameThroughARoundTrip(String file) {
        List<Row> rows =
                cancels("'", "=1+1", "'=1+1", "''", "'a", "a", " a", "a ", "a,\r\n\"b", "007", "é", "\t@x", "a;=1");
        assertThat(TraceReader.read(write(file, rows), null, warning -> {}, Samples::drain))
                .isEqualTo(rows);
    }

    @Test
    void marksWhatASpreadsheetWouldNotTakeForText() throws IOException {
        Path file = write("t.csv", cancels("=A1", "+1", "-1", "@x", "7834-1", "TRUE", "Mar-1", "market1", "a;=1"));
        assertThat(Files.readAllLines(file).stream().skip(1).map(line -> line.split(",", -1)[2]))
                .containsExactly("'=A1", "'+1", "'-1", "'@x", "'7834-1", "'TRUE", "'Mar-1", "market1", "\"a;=1\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0,cancel,=a\n0,cancel,'=a\n", "0,cancel,'=a\n0,cancel,=a\n"})
    void neverReadsTwoDifferentCellsAsOneTimer(String rows) {
        assertThat(Samples.rows("t.csv", Samples.HEADER + rows)).hasSize(2).doesNotHaveDuplicates();
    }

    private static List<Row> cancels(String... names) {
        return List.of(names).stream().map(name -> Row.cancel(0, name)).toList();
    }

    private Path write(String name, List<Row> rows) {
        Iterator<Row> each = rows.iterator();
        TraceWriter.write(() -> each.hasNext() ? each.next() : null, folder.resolve(name));
        return folder.resolve(name);
    }
}
