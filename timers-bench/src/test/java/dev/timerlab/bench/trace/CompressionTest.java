package dev.timerlab.bench.trace;

import static dev.timerlab.bench.trace.Samples.EXAMPLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of several gzip members or zstd frames. */
class CompressionTest {
    private static final String MORE = "5000,schedule,c,7000\n6000,cancel,c,\n";

    private final List<String> warnings = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {".gz", ".zst"})
    void readsEveryPartHoweverSlowlyItArrives(String ending) throws IOException {
        byte[] first = pack(ending, EXAMPLE);
        byte[] all = join(first, pack(ending, ""), pack(ending, MORE));
        for (int piece : new int[] {1, 7, first.length, all.length}) {
            assertThat(TraceReader.read("t", slowPipe(all, piece), null, warnings::add, Samples::drain))
                    .isEqualTo(Samples.rows("t", EXAMPLE + MORE));
        }
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {".gz", ".zst"})
    void warnsOfALaterPartThatIsCutAtAnyByte(String ending) throws IOException {
        byte[] second = pack(ending, MORE);
        for (int length = 1; length < second.length; length++) {
            warnings.clear();
            byte[] cut = join(pack(ending, EXAMPLE), Arrays.copyOf(second, length));
            assertThat(Samples.read("t", cut, warnings::add, Samples::drain)).hasSizeBetween(5, 7);
            assertThat(warnings).singleElement().asString().contains("cut off");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".gz", ".zst"})
    void refusesAnythingElseAfterTheCompressedData(String ending) throws IOException {
        byte[] damaged = pack(ending, MORE);
        damaged[1] ^= 1;
        for (byte[] tail : List.of(MORE.getBytes(UTF_8), damaged, join(new byte[9], MORE.getBytes(UTF_8)))) {
            byte[] content = join(pack(ending, EXAMPLE), tail);
            assertThatThrownBy(() -> Samples.rows("t", content)).hasMessageContaining("compressed data is damaged");
        }
    }

    @Test
    void skipsZerosThatPadAGzipFile() throws IOException {
        byte[] padded = join(pack(".gz", EXAMPLE), new byte[512], pack(".gz", MORE), new byte[512]);
        assertThat(Samples.read("t", padded, warnings::add, Samples::drain)).hasSize(7);
        assertThat(warnings).isEmpty();
    }

    /** Like a pipe whose writer is slow, it never has more bytes available than the piece it has just given. */
    private static InputStream slowPipe(byte[] content, int piece) {
        return new ByteArrayInputStream(content) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, Math.min(length, piece));
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
    }

    private static byte[] pack(String ending, String text) throws IOException {
        return Samples.pack(ending, text.getBytes(UTF_8));
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }
}
