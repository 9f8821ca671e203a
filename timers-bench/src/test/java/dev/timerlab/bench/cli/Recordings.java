package dev.timerlab.bench.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Starts the JVMs of the agent's tests, in a folder of their own. */
record Recordings(Path dir) {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    record Result(int status, String out, String err) {}

    Path out() {
        return dir.resolve("out");
    }

    List<Path> traces() throws IOException {
        return traces(out());
    }

    static List<Path> traces(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".csv"))
                    .sorted()
                    .toList();
        }
    }

    /** The command that runs one case of a program. */
    static List<String> java(Class<?> main, String argument, String... flags) {
        return Stream.of(
                        List.of(JAVA),
                        List.of(flags),
                        List.of("-cp", System.getProperty("java.class.path"), main.getName(), argument))
                .flatMap(List::stream)
                .toList();
    }

    /** The command that runs {@code timerlab record} in a JVM of its own. */
    static List<String> record(Path out, List<String> arguments) {
        return Stream.of(java(Main.class, "record"), List.of("--out", out.toString()), arguments)
                .flatMap(List::stream)
                .toList();
    }

    Result launch(List<String> program) throws Exception {
        return run(
                record(out(), Stream.concat(Stream.of("--"), program.stream()).toList()));
    }

    Result run(List<String> command) throws Exception {
        Process process = start(command, "run");
        try {
            return finish(process, "run");
        } finally {
            process.destroy();
        }
    }

    /** Its output goes to files of a name. */
    Process start(List<String> command, String name) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(dir.toFile())
                .redirectOutput(dir.resolve(name + ".out").toFile())
                .redirectError(dir.resolve(name + ".err").toFile());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return builder.start();
    }

    Result finish(Process process, String name) throws Exception {
        return new Result(
                process.waitFor(),
                Files.readString(dir.resolve(name + ".out")),
                Files.readString(dir.resolve(name + ".err")));
    }

    /** The services that {@code advise} finds in the recording. */
    JsonNode advice() throws IOException {
        return new ObjectMapper()
                .readTree(tool("advise", "--json", out().toString()).out())
                .get("services");
    }

    static Result replay(Path trace) {
        return tool("replay", trace.toString(), "--json");
    }

    static Result tool(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status =
                Main.run(Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(err, true)), arguments);
        return new Result(status, out.toString(), err.toString());
    }

    /** Waits for a condition, for as long as the test may take. */
    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }
}
