package dev.timerlab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a program in a JVM with a small heap, and lets that program fill the heap to its last bytes. */
public final class FullHeap {
    private static Object[] ballast;

    private FullHeap() {}

    /** Runs a main class, which must succeed, and returns what it printed. */
    public static String run(Class<?> main, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx16m",
                "-XX:+UseSerialGC",
                "-XX:-UseTLAB",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        Path output = Files.createTempFile("full-heap", ".txt");
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            int status = child.waitFor();
            String printed = Files.readString(output, UTF_8);
            assertThat(status).as(printed).isZero();
            return printed;
        } finally {
            child.destroyForcibly();
            Files.delete(output);
        }
    }

    public static void fill() {
        for (int length = 1 << 18; length > 0; length /= 8) {
            try {
                while (true) {
                    Object[] more = new Object[length];
                    more[0] = ballast;
                    ballast = more;
                }
            } catch (OutOfMemoryError full) {
                // Smaller pieces fill what is left.
            }
        }
    }

    public static void free() {
        ballast = null;
    }
}
