package dev.timerlab.bench.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** However a trace is damaged, reading it gives rows in order of time or a one-line message that names the file. */
class ReadersPropertyTest {
    private static final String LOG = new String(Samples.resource(Samples.NGINX_SMALL), ISO_8859_1)
            .lines()
            .filter(line -> line.contains("timer"))
            .limit(30)
            .collect(joining("\n"));

    record Edit(int place, int removed, String inserted) {}

    @Provide
    Arbitrary<List<Edit>> edits() {
        Arbitrary<String> pieces = Arbitraries.oneOf(
                Arbitraries.of("", "\"", ",", ";", "\t", "\n", "\r", "-", ".", ":", " ", "e99", "e-999", "_s", ",000"),
                Arbitraries.longs().map(String::valueOf),
                Arbitraries.strings().withCharRange('\0', 'ÿ').ofMaxLength(4));
        return Combinators.combine(
                        Arbitraries.integers().between(0, 9_999),
                        Arbitraries.integers().between(0, 8),
                        pieces)
                .as(Edit::new)
                .list()
                .ofMaxSize(4);
    }

    @Provide
    Arbitrary<String> traces() {
        return Arbitraries.of(LOG, Samples.EXAMPLE, Samples.TWITTER, CutOffTest.RECORDING);
    }

    @Property(tries = 4_000, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void survivesDamagedText(@ForAll("traces") String trace, @ForAll("edits") List<Edit> edits) {
        assertRowsOrMessage("fuzz", damage(trace, edits));
    }

    @Property(tries = 1_500, seed = "2", edgeCases = EdgeCasesMode.NONE)
    void survivesDamagedCompression(
            @ForAll("traces") String trace, @ForAll boolean zstd, @ForAll("edits") List<Edit> edits)
            throws IOException {
        String name = zstd ? "fuzz.zst" : "fuzz.gz";
        assertRowsOrMessage(
                name, damage(new String(Samples.pack(name, trace.getBytes(ISO_8859_1)), ISO_8859_1), edits));
    }

    private static byte[] damage(String original, List<Edit> edits) {
        StringBuilder text = new StringBuilder(original);
        for (Edit edit : edits) {
            int start = edit.place() % (text.length() + 1);
            text.replace(start, start + edit.removed(), edit.inserted());
        }
        return text.toString().getBytes(ISO_8859_1);
    }

    private static void assertRowsOrMessage(String name, byte[] content) {
        try {
            Trace trace = Samples.read(
                    name, content, warning -> {}, rows -> TraceBuilder.build(name, rows, LoadLimit.DEFAULT));
            assertThat(IntStream.range(0, trace.rows()).mapToLong(trace::time).toArray())
                    .isNotEmpty()
                    .isSorted();
        } catch (BadInputException e) {
            assertThat(e.getMessage()).startsWith(name).hasLineCount(1).doesNotContain("Exception", "null");
        }
    }
}
