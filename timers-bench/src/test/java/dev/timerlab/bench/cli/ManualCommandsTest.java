package dev.timerlab.bench.cli;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.timerlab.bench.ManualPage;
import java.io.IOException;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The tool accepts every command line of the manual. */
class ManualCommandsTest {
    private static final Pattern IN_BLOCK =
            Pattern.compile("(?m)^(?:\\$ )?(?:(?:\\./)?timerlab|java .*-jar \\S*timerlab\\.jar) (.*)$");
    private static final Pattern IN_PROSE = Pattern.compile("`(?:\\./)?timerlab ([^`]*)`");

    static Stream<String> linesInBlocks() throws IOException {
        return lines(
                IN_BLOCK,
                page -> page.blocks().stream().map(block -> block.body().replace("\\\n", " ")));
    }

    static Stream<String> linesInProse() throws IOException {
        return lines(IN_PROSE, page -> Stream.of(page.prose()));
    }

    @ParameterizedTest
    @MethodSource("linesInBlocks")
    void aLineInABlockOfCodeParses(String line) {
        assertThatCode(() -> Main.commandLine().parseArgs(arguments(line))).doesNotThrowAnyException();
    }

    /** A sentence may give a command's name alone, so such a line is parsed as a request for help. */
    @ParameterizedTest
    @MethodSource("linesInProse")
    void aLineInASentenceParses(String line) {
        String whole = arguments(line).length == 1 ? line + " --help" : line;
        assertThatCode(() -> Main.commandLine().parseArgs(arguments(whole))).doesNotThrowAnyException();
    }

    private static Stream<String> lines(Pattern command, Function<ManualPage, Stream<String>> texts)
            throws IOException {
        return ManualPage.all().stream()
                .flatMap(texts)
                .flatMap(text -> command.matcher(text).results())
                .map(found -> found.group(1))
                .distinct();
    }

    private static String[] arguments(String line) {
        return ManualPage.words(line).toArray(String[]::new);
    }
}
