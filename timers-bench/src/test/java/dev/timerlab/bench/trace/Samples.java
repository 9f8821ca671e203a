package dev.timerlab.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Traces for tests, and ways to read them without a file. */
public final class Samples {
    public static final String HEADER = "time_ns,op,timer,deadline_ns\n";
    public static final String EXAMPLE = HEADER + """
            0,schedule,a,5000
            1000,schedule,b,3000
            2000,reschedule,a,9000
            4000,poll,,
            4500,cancel,b,
            """;
    public static final String NGINX_SMALL = "nginx-small.log";
    public static final String NGINX_KEEPALIVE = "nginx-keepalive.log.gz";

    private Samples() {}

    public static byte[] resource(String name) {
        try (InputStream bytes = Samples.class.getResourceAsStream(name)) {
            return bytes.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> T read(String name, byte[] content, Consumer<String> warnings, Function<Rows, T> consumer) {
        try {
            return TraceReader.read(name, new ByteArrayInputStream(content), null, warnings, consumer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Row> rows(String name, byte[] content) {
        return read(name, content, warning -> {}, Samples::drain);
    }

    static List<Row> rows(String name, String content) {
        return rows(name, content.getBytes(UTF_8));
    }

    static List<Row> drain(Rows rows) {
        return Stream.generate(rows::next).takeWhile(Objects::nonNull).toList();
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}
