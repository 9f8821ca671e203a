package dev.timerlab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The README and the manual: every Java example compiles, and every link leads somewhere. */
class ManualTest {
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```java\\R(.*?)^```");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;$");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    /** What an example may use with no import of its own. */
    private static final String IMPORTS = Stream.of(
                    "dev.timerlab",
                    "dev.timerlab.bench.advice",
                    "dev.timerlab.bench.matrix",
                    "dev.timerlab.bench.plan",
                    "dev.timerlab.bench.report",
                    "dev.timerlab.bench.result",
                    "dev.timerlab.bench.trace",
                    "dev.timerlab.concurrent",
                    "dev.timerlab.io",
                    "dev.timerlab.loop",
                    "dev.timerlab.netty",
                    "dev.timerlab.queue",
                    "dev.timerlab.trace",
                    "java.net",
                    "java.nio.file",
                    "java.time",
                    "java.util",
                    "java.util.concurrent")
            .map(name -> "import " + name + ".*;")
            .collect(Collectors.joining());

    static List<Path> pages() throws IOException {
        try (Stream<Path> manual = Files.list(Path.of("..", "docs"))) {
            Stream<Path> others = Stream.of(
                            "README.md", "CHANGELOG.md", "reports/README.md", "examples/calendar-queue/README.md")
                    .map(name -> Path.of("..", name));
            return Stream.concat(others, manual.sorted())
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }

    @Test
    void theExamplesCompile(@TempDir Path dir) throws IOException {
        List<String> sources = new ArrayList<>();
        // The recipes need other libraries, so the tests in examples/recipes compile and run them.
        for (Path page :
                pages().stream().filter(each -> !each.endsWith("recipes.md")).toList()) {
            for (var example : EXAMPLE.matcher(Files.readString(page)).results().toList()) {
                String name = page.getFileName().toString().replaceAll("\\W", "_") + sources.size();
                sources.add(Files.writeString(dir.resolve(name + ".java"), asClass(name, example.group(1)))
                        .toString());
            }
        }
        assertThat(sources).isNotEmpty();
        Stream<String> options = Stream.of(
                "-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path"), "-d", dir.toString());
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        messages,
                        messages,
                        Stream.concat(options, sources.stream()).toArray(String[]::new));
        assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadToFilesAndHeadings(Path page) throws IOException {
        for (var link : LINK.matcher(Files.readString(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target)).as(link.group()).contains(link.group(2));
            }
        }
    }

    private static String asClass(String name, String example) {
        String imports =
                IMPORT.matcher(example).results().map(line -> line.group()).collect(Collectors.joining());
        String body = IMPORT.matcher(example).replaceAll("");
        return "%s%s class %s { void run() throws Exception {%n%s}}".formatted(IMPORTS, imports, name, body);
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
