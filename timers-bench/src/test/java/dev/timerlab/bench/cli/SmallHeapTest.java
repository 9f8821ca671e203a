package dev.timerlab.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Traces stream: here their keys alone would fill the heap twice over. */
class SmallHeapTest {
    private static final int ROWS = 500_000;

    @TempDir
    Path folder;

    @Test
    void convertsAndReplaysInMemoryThatFollowsTheLiveTimers() throws Exception {
        String trace = trace(5);
        String converted = folder.resolve("t.csv").toString();
        assertThat(run(0, "convert", trace, "--from", "490s", "--out", converted))
                .contains("14,000 rows");
        assertThat(run(0, "replay", trace, "--json")).contains("\"fired\":495000,\"pending\":5000");
    }

    @Test
    void saysSoWhenTheLiveTimersDoNotFit() throws Exception {
        assertThat(run(2, "replay", trace(1_000)))
                .contains("do not fit in Java's heap", "-Xmx")
                .doesNotContain("Error");
    }

    /** A thousand new keys a second. */
    private String trace(int ttl) throws IOException {
        Path file = folder.resolve("cluster");
        try (Writer text = Files.newBufferedWriter(file)) {
            for (int row = 0; row < ROWS; row++) {
                text.write(
                        row / 1_000 + ",a:rather:long:name:space,with:a:comma:" + row + ",45,100,1,set," + ttl + "\n");
            }
        }
        return file.toString();
    }

    private static String run(int status, String... arguments) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(
                List.of(java, "-Xmx20m", "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(child.getInputStream().readAllBytes(), UTF_8);
        assertThat(child.waitFor()).as(output).isEqualTo(status);
        return output;
    }
}
