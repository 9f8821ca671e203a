package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.harness.subject.Jars;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CalendarQueue",
                "LadderQueue",
                "LadderQueue[rungs=3 threshold=2]",
                "PairingHeap",
                "PairingHeap[pairing=multipass]"
            })
    void theExamplePluginPasses(String queue) throws IOException {
        Map<String, String> sources = new HashMap<>();
        try (Stream<Path> files = Files.list(Path.of("../examples/calendar-queue/src/main/java/com/example"))) {
            for (Path file : files.toList()) {
                sources.put(file.getFileName().toString().replace(".java", ""), Files.readString(file));
            }
        }
        assertThat(verify("--plugin", jar(sources), "--queue", queue, "--seed", "-3"))
                .isZero();
        assertThat(out.toString().strip()).isEqualTo("PASS com.example." + queue + " (resolution 1, seed -3)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            public long resolution() { while (true) {} }                           | hangs         | a call did not return
            public void clear() { System.out.println("bye"); System.exit(0); }     | ends the JVM  | queue.clear(); //
            public long resolution() { Thread.currentThread().interrupt(); return 1; } public int size() { return -1; } | gives a | size() is -1
            public int size() { var t = new Thread(() -> { throw new Error(); }); t.start(); while (t.isAlive()) {} return -1; } | gives a | size() is -1
            { Runtime.getRuntime().halt(0); }                                      | ends the JVM  | halted or crashed
            public int size() { return new long[1 << 30].length; }                 | runs out of   | queue.size(); //
            { if (size() == 0) throw new IllegalStateException("no"); }            | throws        | no, in my.Bad.<init>
            static int zero = 1 / Integer.parseInt("0");                           | throws        | ArithmeticException
            static Bad last; { last = this; } public int size() { return last == this ? super.size() : 0; } | gives a | new my.Bad().schedule(
            """)
    void aQueueThatMisbehavesIsReportedWithoutAStackTrace(String members, String verdict, String detail)
            throws IOException {
        assertThat(verify("--plugin", jar(Map.of("Bad", Jars.queue("Bad", members)))))
                .isEqualTo(1);
        assertThat(out.toString())
                .startsWith("FAIL my.Bad " + verdict)
                .contains(detail)
                .doesNotContain("timerlab.bench");
        assertThat(err.toString()).isEmpty();
    }

    @Test
    void aDependencyThatIsMissedOnlyInUseIsBadInput() throws IOException {
        Path classes = Jars.compile(
                folder, Map.of("Needy", Jars.queue("Needy", "public void clear() { new Lost(); }") + " class Lost {}"));
        Files.delete(classes.resolve("my/Lost.class"));
        assertThat(verify("--plugin", Jars.pack(classes).toString())).isEqualTo(2);
        assertThat(err.toString()).contains("needs the class my.Lost");
    }

    @Test
    void anUnknownQueueOrAJarWithNoQueueIsBadInput() throws IOException {
        assertThat(verify("--queue", "com.example.Mine")).isEqualTo(2);
        assertThat(verify("--plugin", jar(Map.of("Other", "class Other {}")))).isEqualTo(2);
        assertThat(err.toString()).contains("radix-wheel, or give the jar", "has no public class that implements");
        assertThat(out.toString()).isEmpty();
    }

    private String jar(Map<String, String> sources) throws IOException {
        return Jars.pack(Jars.compile(folder, sources)).toString();
    }

    private int verify(String... options) {
        return Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(Stream.of("verify"), Stream.of(options)).toArray(String[]::new));
    }
}
