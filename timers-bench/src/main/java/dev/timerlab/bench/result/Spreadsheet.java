package dev.timerlab.bench.result;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes CSV that is the same in every locale, and whose text a spreadsheet takes for neither formula nor number. */
public final class Spreadsheet {
    private static final CSVFormat FORMAT =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
    private static final String TEXT_MARK = "'";

    private Spreadsheet() {}

    /** The rows under their header. A string that does not begin with a letter gains a leading apostrophe. */
    public static String csv(List<String> header, List<List<Object>> rows) {
        StringBuilder text = new StringBuilder();
        try (CSVPrinter printer = new CSVPrinter(text, FORMAT)) {
            printer.printRecord(header);
            for (List<Object> row : rows) {
                printer.printRecord(row.stream().map(Spreadsheet::field).toList());
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    /** A field for each metric, which is empty where there is no figure. */
    static List<Object> fields(Map<Metric, Double> figures, List<Metric> metrics) {
        return metrics.stream()
                .<Object>map(metric -> figures.containsKey(metric) ? figures.get(metric) : "")
                .toList();
    }

    /** The string that a field was written from. */
    static String text(String field) {
        return field.startsWith(TEXT_MARK) ? field.substring(1) : field;
    }

    /** Digits that read back as the same double, with no exponent. */
    static String number(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : Double.toString(value);
    }

    private static String field(Object value) {
        if (value instanceof String text) {
            return text.isEmpty() || Character.isLetter(text.codePointAt(0)) ? text : TEXT_MARK + text;
        }
        if (value instanceof List<?> values) {
            return String.join(" ", values.stream().map(Spreadsheet::field).toList());
        }
        return value instanceof Double number ? number(number) : value.toString();
    }
}
