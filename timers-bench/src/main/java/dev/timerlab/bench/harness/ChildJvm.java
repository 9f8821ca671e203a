package dev.timerlab.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A JVM that ran a class of this tool, and has ended.
 *
 * @param output standard output and error together
 */
public record ChildJvm(int exit, String output) {
    public static final String CLASS_PATH = "java.class.path";

    /** Runs a main class on this JVM's JDK, and waits for it. The child should start a {@code Watchdog}. */
    public static ChildJvm run(List<String> flags, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", classPath(main), main.getName()));
        command.addAll(List.of(arguments));
        try {
            Process child =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(child.getInputStream().readAllBytes(), UTF_8);
            return new ChildJvm(child.onExit().join().exitValue(), output);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    /** Where a child finds a class. A host such as a notebook's kernel loads the tool's jar outside its class path. */
    public static String classPath(Class<?> type) {
        return ClassLoader.getSystemClassLoader().equals(type.getClassLoader())
                ? System.getProperty(CLASS_PATH)
                : codeSource(type).toString();
    }

    /** The jar or the folder that a class came from. */
    public static Path codeSource(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** The rest of the first line of output that starts with a prefix. */
    public Optional<String> after(String prefix) {
        return output.lines()
                .filter(line -> line.startsWith(prefix))
                .findFirst()
                .map(line -> line.substring(prefix.length()));
    }
}
