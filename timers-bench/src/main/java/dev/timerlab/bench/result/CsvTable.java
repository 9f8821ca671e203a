package dev.timerlab.bench.result;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.WholeFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * A stored CSV file, read as people save it again: with commas, semicolons or tabs, with its columns in any order or
 * letter case, and among extra columns, empty rows and titles.
 */
final class CsvTable {
    private static final Pattern DECIMAL_COMMA = Pattern.compile("0,\\d+|\\d+,(\\d{1,2}|\\d{4,})([eE][-+]?\\d+)?");
    private static final double MOST = 1e19;
    private static final int MOST_DIGITS = 400;

    private final Map<String, Integer> positions = new HashMap<>();
    private final boolean decimalComma;
    private int width;

    /** One row below the header. Its methods throw an {@link IllegalArgumentException} that names the field at fault. */
    final class Row {
        private final CSVRecord fields;

        private Row(CSVRecord fields) {
            this.fields = fields;
        }

        /** Empty if the file has no such column. */
        String field(String column) {
            Integer position = positions.get(column);
            if (position != null && position >= fields.size()) {
                throw new IllegalArgumentException("the row ends before its column " + column);
            }
            return position == null ? "" : fields.get(position);
        }

        String text(String column) {
            return Spreadsheet.text(field(column));
        }

        <T> T oneOf(String column, List<T> choices, Function<T, String> label, String expected) {
            return choices.stream()
                    .filter(choice ->
                            label.apply(choice).equalsIgnoreCase(field(column).strip()))
                    .findFirst()
                    .orElseThrow(() -> bad(column, expected));
        }

        int whole(String column) {
            try {
                return number(column).intValueExact();
            } catch (ArithmeticException notWhole) {
                throw bad(column, "a whole number in range");
            }
        }

        BigDecimal number(String column) {
            return number(column, field(column));
        }

        /** The numbers of a field, which has spaces between them. */
        List<Double> numbers(String column) {
            return Stream.of(field(column).split(" ", -1))
                    .filter(digits -> !digits.isEmpty())
                    .map(digits -> number(column, digits).doubleValue())
                    .toList();
        }

        /** The metrics whose fields are not empty. */
        Map<Metric, Double> figures(List<Metric> metrics) {
            return metrics.stream()
                    .filter(metric -> !field(metric.column()).isBlank())
                    .collect(Collectors.toMap(
                            metric -> metric, metric -> number(metric.column()).doubleValue()));
        }

        IllegalArgumentException bad(String column, String expected) {
            return new IllegalArgumentException(
                    String.format("%s is '%.80s', which is not %s", column, field(column), expected));
        }

        private BigDecimal number(String column, String digits) {
            if (digits.length() > MOST_DIGITS) {
                throw bad(column, "a number of at most " + MOST_DIGITS + " digits");
            }
            BigDecimal value;
            try {
                value = new BigDecimal((decimalComma ? digits.replace(',', '.') : digits).strip());
            } catch (NumberFormatException notANumber) {
                throw bad(column, "a plain number such as 1234.5");
            }
            if (value.signum() < 0 || value.doubleValue() > MOST) {
                throw bad(column, "a number from 0 to 1e19");
            }
            return value;
        }
    }

    private CsvTable(boolean decimalComma) {
        this.decimalComma = decimalComma;
    }

    /**
     * Passes each row to a reader. A fault, also one that the reader throws as an {@link IllegalArgumentException},
     * becomes a {@link BadInputException} with the line.
     *
     * @param required the columns that the header must have
     */
    static void read(Path file, List<String> required, Consumer<Row> reader) {
        String text = WholeFiles.read(file);
        String separator = Stream.of(",", ";", "\t")
                .filter(candidate -> text.lines()
                        .anyMatch(
                                line -> isHeader(List.of(line.replace("\"", "").split(candidate, -1)), required)))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        file + " has no header row with the columns " + String.join(", ", required)));
        // A comma before exactly three digits could set thousands apart, so some other number must show what it means.
        CsvTable table = new CsvTable(!separator.equals(",")
                && Pattern.compile("[\"\r\n" + separator + "]")
                        .splitAsStream(text)
                        .anyMatch(DECIMAL_COMMA.asMatchPredicate()));
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
        long line = 1;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord fields : parser) {
                table.take(fields, required, reader);
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (IllegalArgumentException problem) {
            throw new BadInputException(
                    file + ", line " + line + ": " + Terminal.oneLine(String.valueOf(problem.getMessage())), problem);
        } catch (IOException | UncheckedIOException problem) {
            throw new BadInputException(
                    file + ", line " + line + ": a quoted field is not closed, or not followed by a separator",
                    problem);
        }
    }

    /** A header with a column missing must still be found, so that the message can name that column. */
    private static boolean isHeader(List<String> fields, List<String> required) {
        return 2
                        * fields.stream()
                                .map(CsvTable::name)
                                .filter(required::contains)
                                .count()
                > required.size();
    }

    private static String name(String field) {
        return field.strip().toLowerCase(Locale.ROOT);
    }

    private void take(CSVRecord fields, List<String> required, Consumer<Row> reader) {
        if (positions.isEmpty()) {
            if (isHeader(fields.toList(), required)) {
                readHeader(fields.stream().map(CsvTable::name).toList(), required);
            }
        } else if (fields.size() > width && !fields.stream().allMatch(String::isBlank)) {
            throw new IllegalArgumentException("the row has more fields than the header");
        } else if (!fields.stream().allMatch(String::isBlank)) {
            reader.accept(new Row(fields));
        }
    }

    private void readHeader(List<String> names, List<String> required) {
        width = names.size();
        for (int position = 0; position < width; position++) {
            String name = names.get(position);
            if (positions.put(name, position) != null && !name.isEmpty()) {
                throw new IllegalArgumentException("two columns are named " + name);
            }
        }
        for (String column : required) {
            if (!positions.containsKey(column)) {
                throw new IllegalArgumentException("no column is named " + column + " in the header");
            }
        }
    }
}
