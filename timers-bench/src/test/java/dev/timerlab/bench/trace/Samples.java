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
    public static final String TWITTER = """
            0,a,1,10,1,set,5
            0,b,c,3,10,1,add,2
            1,b,c,3,10,2,add,60
            1,a,1,10,2,get,0
            2,b,c,3,10,2,add,60
            3,a,1,10,1,cas,10
            4,a,1,10,1,replace,0
            4,d,1,0,1,delete,0
            5,b,c,3,0,1,delete,0
            6,e,1,10,1,set,30
            7,e,1,10,1,incr,0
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
        return TraceReader.read(name, new ByteArrayInputStream(content), null, warnings, consumer);
    }

    static List<Row> rows(String name, byte[] content) {
        return read(name, content, warning -> {}, Samples::drain);
    }

    static List<Row> rows(String name, String content) {
        return rows(name, content.getBytes(UTF_8));
    }

    static List<Row> rows(String name, String content, List<String> warnings) {
        return read(name, content.getBytes(UTF_8), warnings::add, Samples::drain);
    }

    static List<Row> drain(Rows rows) {
        return Stream.generate(rows::next).takeWhile(Objects::nonNull).toList();
    }

    static byte[] gzip(byte[] content) throws IOException {
        return pack(".gz", content);
    }

    static byte[] pack(String ending, byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = Compression.ofName(ending).compress(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}
