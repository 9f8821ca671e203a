package dev.timerlab.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.timerlab.bench.ManualPage.Block;
import dev.timerlab.bench.cli.Main;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The examples of the manual print what it says, and every link leads somewhere. Each example runs in a JVM of its own,
 * which shows that it also ends, and in a folder that it shares with the other examples of its page.
 */
class ManualTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String OUTPUT = "text output";
    private static final String AND_SO_ON = "...\n";
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;$");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    /** In a console block, a command after its prompt, and the lines of output up to the next prompt. */
    private static final Pattern COMMAND_AND_OUTPUT = Pattern.compile("(?ms)^\\$ ([^\\n]*)\\n(.*?)(?=^\\$ |\\z)");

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

    @TempDir
    private Path dir;

    static List<ManualPage> pagesWithExamples() throws IOException {
        return ManualPage.all().stream()
                .filter(page -> !page.blocks().isEmpty())
                .toList();
    }

    /** CI also names the folder of the copies that it has executed, as {@code -Dnotebooks=FOLDER}. */
    static List<Path> notebooks() throws IOException {
        return ManualPage.filesIn(System.getProperty("notebooks", "notebooks"), ".ipynb");
    }

    @ParameterizedTest
    @MethodSource("pagesWithExamples")
    void examplesPrintWhatThePageShows(ManualPage page) throws Exception {
        List<Block> blocks = page.blocks();
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            switch (block.label()) {
                case "java" -> {
                    boolean showsOutput =
                            i + 1 < blocks.size() && blocks.get(i + 1).label().equals(OUTPUT);
                    assertThat(java(List.of(compile(block.body()))))
                            .as(block.body())
                            .isEqualTo(showsOutput ? blocks.get(i + 1).body() : "");
                }
                case OUTPUT ->
                    assertThat(blocks.get(i - 1).label())
                            .as("the block before an output")
                            .isEqualTo("java");
                case "java compile-only" -> compile(block.body());
                case "console" -> runSession(block.body());
                // The recipes need other libraries, so examples/recipes runs them.
                case "java recipe", "sh", "xml", "text", "" -> {}
                default -> {
                    assertThat(block.label()).as("a label that this test knows").startsWith("csv ");
                    Files.writeString(dir.resolve(block.label().substring("csv ".length())), block.body());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dev.timerlab.bench.ManualPage#all")
    void linksLeadToFilesAndHeadings(ManualPage page) throws IOException {
        checkLinks(page.file(), page.prose());
    }

    @ParameterizedTest
    @MethodSource("notebooks")
    void linksOfNotebooksLeadToFilesAndHeadings(Path notebook) throws IOException {
        for (JsonNode cell : new ObjectMapper().readTree(notebook.toFile()).path("cells")) {
            if (cell.path("cell_type").asText().equals("markdown")) {
                checkLinks(notebook, cell.path("source").toString());
            }
        }
    }

    /** Some viewers refuse a PNG file that lacks the end of its last chunk, although ImageIO reads it. */
    @ParameterizedTest
    @MethodSource("notebooks")
    void imagesOfNotebooksAreWhole(Path notebook) throws IOException {
        List<JsonNode> images = new ObjectMapper().readTree(notebook.toFile()).findValues("image/png");
        assertThat(images).isNotEmpty();
        for (JsonNode image : images) {
            byte[] png = Base64.getMimeDecoder().decode(image.asText());
            assertThat(png).endsWith(HexFormat.of().parseHex("49454e44ae426082"));
            assertThat(ImageIO.read(new ByteArrayInputStream(png))).isNotNull();
        }
    }

    private void runSession(String session) throws Exception {
        assertThat(session).startsWith("$ ");
        for (MatchResult step : COMMAND_AND_OUTPUT.matcher(session).results().toList()) {
            String printed = runCommand(ManualPage.words(step.group(1)).stream()
                    .map(word -> word.startsWith("reports/")
                            ? Path.of("..", word).toAbsolutePath().toString()
                            : word)
                    .toList());
            String shown = step.group(2);
            if (shown.endsWith(AND_SO_ON)) {
                assertThat(printed).as(step.group(1)).startsWith(shown.substring(0, shown.lastIndexOf(AND_SO_ON)));
            } else {
                assertThat(printed).as(step.group(1)).isEqualTo(shown);
            }
        }
    }

    private String runCommand(List<String> words) throws Exception {
        return switch (words.get(0)) {
            case "./timerlab" ->
                java(Stream.concat(
                                Stream.of(Main.class.getName()), words.stream().skip(1))
                        .toList());
            case "cat" -> Files.readString(dir.resolve(words.get(1)));
            default -> fail("a console block may run only ./timerlab and cat, not " + words);
        };
    }

    /** Compiles an example as the body of a main method, and returns the name of its class. */
    private String compile(String example) throws IOException {
        String imports =
                IMPORT.matcher(example).results().map(MatchResult::group).collect(Collectors.joining());
        Path source = Files.writeString(
                dir.resolve("Example.java"),
                "%s%s class Example { public static void main(String[] args) throws Exception {%n%s}}"
                        .formatted(IMPORTS, imports, IMPORT.matcher(example).replaceAll("")));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        messages,
                        messages,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        CLASS_PATH,
                        source.toString());
        assertThat(status).as(messages.toString(UTF_8)).isZero();
        return "Example";
    }

    /** Runs a main class that must succeed, and returns its standard output. */
    private String java(List<String> classAndArguments) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(
                java, "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-cp", dir + File.pathSeparator + CLASS_PATH));
        command.addAll(classAndArguments);
        Path out = dir.resolve("stdout");
        Path err = dir.resolve("stderr");
        Process child = new ProcessBuilder(command)
                .directory(dir.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(child.waitFor()).as(Files.readString(err)).isZero();
        } finally {
            child.destroyForcibly();
        }
        return Files.readString(out).replace("\r\n", "\n");
    }

    private static void checkLinks(Path page, String text) throws IOException {
        for (MatchResult link : LINK.matcher(text).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target)).as(link.group()).contains(link.group(2));
            }
        }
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
