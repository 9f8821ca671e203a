package dev.timerlab.bench.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;

/** Builds plugins as a user would, with javac and jar. */
public final class Jars {
    private Jars() {}

    /** A class in the package {@code my} that is a right queue but for the members given. */
    public static String queue(String name, String members) {
        return """
                package my;
                import dev.timerlab.bench.verify.*;
                public class %s extends QuirkyQueue<Object> {
                    public %1$s() { super(Quirk.NONE); }
                    %s
                }""".formatted(name, members);
    }

    /** Compiles sources, given by their simple names, and returns the folder of classes. */
    public static Path compile(Path folder, Map<String, String> sources) throws IOException {
        Path classes = Files.createDirectories(folder.resolve("classes"));
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes.toString()));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(folder.resolve(source.getKey() + ".java"), source.getValue())
                    .toString());
        }
        run("javac", arguments.toArray(String[]::new));
        return classes;
    }

    public static Path pack(Path classes) {
        Path jar = classes.resolveSibling("my plugin.jar");
        run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
        return jar;
    }

    private static void run(String tool, String... arguments) {
        StringWriter log = new StringWriter();
        int exit =
                ToolProvider.findFirst(tool).orElseThrow().run(new PrintWriter(log), new PrintWriter(log), arguments);
        assertThat(exit).as("%s", log).isZero();
    }
}
