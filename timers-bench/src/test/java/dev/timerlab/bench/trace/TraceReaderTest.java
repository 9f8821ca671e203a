package dev.timerlab.bench.trace;

import static dev.timerlab.bench.trace.Samples.EXAMPLE;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.github.luben.zstd.ZstdOutputStream;
import dev.timerlab.bench.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceReaderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"t.csv.gz", "T.LOG.GZ", "trace"})
    void tellsFormatAndCompressionFromTheContent(String name) throws IOException {
        byte[] log = Samples.resource(Samples.NGINX_SMALL);
        assertThat(Samples.rows(name, Samples.gzip(EXAMPLE.getBytes(UTF_8)))).isEqualTo(Samples.rows("t.csv", EXAMPLE));
        assertThat(Samples.rows(name, Samples.gzip(log))).isEqualTo(Samples.rows("t.log", log));
    }

    @Test
    void readsZstdInEveryFormat() throws IOException {
        for (byte[] plain : List.of(
                EXAMPLE.getBytes(UTF_8), Samples.TWITTER.getBytes(UTF_8), Samples.resource(Samples.NGINX_SMALL))) {
            assertThat(Samples.rows("cluster1.0.zst", Samples.pack(".zst", plain)))
                    .isEqualTo(Samples.rows("t", plain));
        }
    }

    @Test
    void readsZstdWithASkippableFrameAndALongWindow() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        packed.write(HexFormat.of().parseHex("502a4d1800000000"));
        try (ZstdOutputStream frame = new ZstdOutputStream(packed).setLong(27)) {
            frame.write(EXAMPLE.getBytes(UTF_8));
        }
        byte[] content = packed.toByteArray();
        content[13] = (byte) ((30 - 10) << 3); // The frame's header now asks for 1 GiB.
        assertThat(Samples.rows("t.zst", content)).isEqualTo(Samples.rows("t.csv", EXAMPLE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void readsEveryFormatInTheEncodingOfItsByteOrderMark(String charset) throws IOException {
        for (String trace :
                List.of(EXAMPLE, Samples.TWITTER, new String(Samples.resource(Samples.NGINX_SMALL), UTF_8))) {
            byte[] encoded = ("\uFEFF" + trace.replace("\n", "\r\n")).getBytes(charset);
            assertThat(Samples.rows("t", encoded)).isEqualTo(Samples.rows("t", trace));
            assertThat(Samples.rows("t", Samples.gzip(encoded))).isEqualTo(Samples.rows("t", trace));
        }
    }

    @Test
    void obeysAGivenFormat() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), EXAMPLE);
        assertThat(Trace.load(file, "CSV").rows()).isEqualTo(5);
        assertThatThrownBy(() -> Trace.load(file, "nginx")).hasMessageContaining("no timer events");
        assertThatThrownBy(() -> Trace.load(file, "xml")).hasMessageContainingAll("'xml'", "csv, nginx");
    }

    static Stream<Arguments> unusableFiles() {
        byte[] packed = Samples.resource(Samples.NGINX_KEEPALIVE);
        byte[] damaged = packed.clone();
        damaged[damaged.length - 6] ^= 1;
        return Stream.of(
                arguments("t.csv", new byte[0], "the file is empty"),
                arguments("t.csv.gz", new byte[0], "the file is empty"),
                arguments("t.csv.gz", EXAMPLE.getBytes(UTF_8), "not gzip"),
                arguments("t.log.gz", Arrays.copyOf(packed, 5), "truncated"),
                arguments("t.log.gz", Arrays.copyOf(packed, 40), "truncated"),
                arguments("t.csv.zst", EXAMPLE.getBytes(UTF_8), "not zstd"),
                arguments("t.log.gz", damaged, "damaged"),
                arguments("t.log", "BZh91AY&SY".getBytes(UTF_8), "bzip2"),
                arguments("t.log", "2026/01/02 03:04:05 [debug] 1#1: ".getBytes(UTF_16LE), "UTF-16"),
                arguments("t.csv", EXAMPLE.getBytes(UTF_16BE), "UTF-16"),
                arguments("t.txt", "hello".getBytes(UTF_8), "give --format"),
                arguments("t.csv", "0,schedule,a,1".getBytes(UTF_8), "no header"),
                arguments("t.csv", (Samples.HEADER + "0,poll").getBytes(UTF_8), "no timer events"),
                arguments("t.log", "hello".getBytes(UTF_8), "debug_event"),
                arguments("t.log", new byte[2 * TraceText.RECORD_LIMIT], "line 1: the line"));
    }

    @ParameterizedTest(name = "{0}: {2}")
    @MethodSource("unusableFiles")
    void namesTheFileAndWhyItIsUnusable(String name, byte[] content, String cause) throws IOException {
        assertRefused(Files.write(folder.resolve(name), content), cause);
    }

    @Test
    void refusesAFolderAndAMissingFile() {
        assertRefused(folder, "a folder");
        assertRefused(folder.resolve("absent.csv"), "no such file");
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> Trace.load(file, null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file.toString(), cause);
    }
}
