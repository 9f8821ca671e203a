package dev.timerlab.bench.trace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * The header line of a trace CSV, which also determines the delimiter.
 *
 * @param names each cell as lower-case words joined by underscores, so that {@code Time (ms)} is {@code time_ms}
 */
record CsvHeader(char delimiter, List<String> names) {
    /** A column of times; a value times ten to the {@code exponent} is nanoseconds. */
    record TimeColumn(String name, int index, int exponent) {}

    static final int SEARCH_LINES = 1_000;
    static final String EXAMPLE = "time_ns,op,timer,deadline_ns";

    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final Map<String, Integer> UNIT_EXPONENTS = Map.of("ns", 0, "us", 3, "ms", 6, "s", 9);
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Pattern JOINED_UNIT = Pattern.compile("^(time|deadline)([num]s)$");
    private static final Pattern OP_CELL = wholeCell("schedule|reschedule|cancel|poll");
    private static final Pattern NUMBER_CELL = wholeCell("[+-]?\\d[\\d.e+-]*+");

    /** Reads up to and including the header. Lines above it are skipped as a title, unless they are rows of a trace. */
    static CsvHeader find(TraceText text) {
        long firstRowLine = 0;
        for (String line = text.nextLine(); line != null && text.line() <= SEARCH_LINES; line = text.nextLine()) {
            Optional<CsvHeader> header = parse(line);
            if (header.isPresent()) {
                if (firstRowLine > 0) {
                    throw text.problem("the header comes after a row of the trace, on line " + firstRowLine
                            + ", as when a file is sorted; move the header to the top");
                }
                return header.get();
            }
            if (firstRowLine == 0
                    && OP_CELL.matcher(line).find()
                    && NUMBER_CELL.matcher(line).find()) {
                firstRowLine = text.line();
            }
        }
        throw text.fileProblem(String.format(
                Locale.ROOT,
                "no header like %s from line 1 to line %,d; a trace CSV needs one",
                EXAMPLE,
                text.line() - 1));
    }

    /** Takes a line for the header if it has three of the four columns, so that a message can name the fourth. */
    static Optional<CsvHeader> parse(String line) {
        if (!line.toLowerCase(Locale.ROOT).contains("time")) {
            return Optional.empty();
        }
        return DELIMITERS.stream()
                .map(delimiter -> new CsvHeader(delimiter, split(line, delimiter)))
                .filter(header -> Stream.of("time", "op", "timer", "deadline")
                                .filter(header::mentions)
                                .count()
                        >= 3)
                .findFirst();
    }

    /** Empty lines are kept, so that the parser's count of lines tells where each row starts. */
    static CSVFormat dialect(char delimiter) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setIgnoreEmptyLines(false)
                .get();
    }

    int column(String name, TraceText text) {
        return only(name, List.of(name), text);
    }

    TimeColumn timeColumn(String stem, TraceText text) {
        List<String> spellings =
                UNIT_EXPONENTS.keySet().stream().map(unit -> stem + "_" + unit).toList();
        if (mentions(stem) && spellings.stream().noneMatch(names::contains)) {
            throw text.problem("the " + stem + " column has no known unit; end its name in _ns, _us, _ms or _s");
        }
        int index = only(stem, spellings, text);
        String name = names.get(index);
        return new TimeColumn(name, index, UNIT_EXPONENTS.getOrDefault(name.substring(stem.length() + 1), 0));
    }

    private int only(String role, List<String> spellings, TraceText text) {
        int[] found = IntStream.range(0, names.size())
                .filter(index -> spellings.contains(names.get(index)))
                .toArray();
        if (found.length != 1) {
            String count = found.length == 0 ? "no " : "more than one ";
            throw text.problem("the header has " + count + role + " column; it should be like " + EXAMPLE);
        }
        return found[0];
    }

    private boolean mentions(String stem) {
        return names.stream().anyMatch(name -> name.equals(stem) || name.startsWith(stem + "_"));
    }

    private static Pattern wholeCell(String content) {
        return Pattern.compile("(?i)(?:^|[,;\t|])[\" ]*+(?:" + content + ")[\" ]*+(?:[,;\t|]|$)");
    }

    private static List<String> split(String line, char delimiter) {
        try (CSVParser parser = CSVParser.parse(line, dialect(delimiter))) {
            return parser.iterator().next().stream().map(CsvHeader::normalise).toList();
        } catch (IOException | UncheckedIOException notWithThisDelimiter) {
            return List.of();
        }
    }

    private static String normalise(String cell) {
        String plain = Normalizer.normalize(cell, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replace('μ', 'u');
        String words = WORD_BREAK.matcher(plain).replaceAll(" ").strip().replace(' ', '_');
        return JOINED_UNIT.matcher(words).replaceFirst("$1_$2");
    }
}
