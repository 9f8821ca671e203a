package dev.timerlab.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown page of the project. docs/architecture.md says what the labels of its code blocks mean. */
public record ManualPage(Path file, String text) {
    private static final Path ROOT = Path.of("..");
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```([^\\n]*)\\n(.*?)^```$");

    /** A word of a shell command: quoted, a comment, or plain. */
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(#.*)|(\\S+)");

    /** A fenced block of code. Its label is the text after the opening fence. */
    public record Block(String label, String body) {}

    /** The README of every folder that has one, the changelog and the pages under docs. */
    public static List<ManualPage> all() throws IOException {
        List<Path> files = new ArrayList<>();
        Stream.of("README.md", "CHANGELOG.md", "reports/README.md", "notebooks/README.md")
                .forEach(name -> files.add(ROOT.resolve(name)));
        filesIn("docs", ".md").forEach(files::add);
        filesIn("examples", "").stream()
                .map(example -> example.resolve("README.md"))
                .filter(Files::exists)
                .forEach(files::add);
        List<ManualPage> pages = new ArrayList<>();
        for (Path file : files) {
            pages.add(new ManualPage(file, Files.readString(file).replace("\r\n", "\n")));
        }
        return pages;
    }

    static List<Path> filesIn(String folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    /** Splits a command line as a shell would, for the little syntax that the manual uses. */
    public static List<String> words(String command) {
        return WORD.matcher(command)
                .results()
                .filter(word -> word.group(2) == null)
                .map(word -> word.group(1) != null ? word.group(1) : word.group(3))
                .toList();
    }

    public List<Block> blocks() {
        return BLOCK.matcher(text)
                .results()
                .map(block -> new Block(block.group(1), block.group(2)))
                .toList();
    }

    /** The text outside the blocks of code. */
    public String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    @Override
    public String toString() {
        return ROOT.relativize(file).toString();
    }
}
