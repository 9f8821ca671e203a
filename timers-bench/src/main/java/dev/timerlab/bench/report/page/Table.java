package dev.timerlab.bench.report.page;

import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Words;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A table, which sorts and filters in HTML.
 *
 * @param folded whether it starts closed, being detail behind a chart
 */
public record Table(String id, String title, boolean folded, List<String> header, List<List<Value>> rows) {

    /**
     * One cell.
     *
     * @param lead its opening words, to be stressed
     * @param number what it sorts by, if not by its words
     * @param markers those that go before it
     */
    public record Value(String lead, String rest, OptionalDouble number, List<Look> markers) {
        /** Plain words. */
        public static Value text(String text) {
            return new Value("", text, OptionalDouble.empty(), List.of());
        }

        /** Words that sort as a number. */
        public static Value number(double number, String text) {
            return new Value("", text, OptionalDouble.of(number), List.of());
        }

        /** A whole number, with its thousands set apart. */
        public static Value count(long count) {
            return number((double) count, Words.count(count));
        }

        /** A name after its marker. */
        public static Value subject(String name, Look look) {
            return new Value("", name, OptionalDouble.empty(), List.of(look));
        }

        /** A sentence whose opening words are stressed. */
        public static Value sentence(String lead, String rest, List<Look> markers) {
            return new Value(lead, rest, OptionalDouble.empty(), markers);
        }

        /** Null, which leaves an attribute out, unless it is a number. */
        @Nullable
        String sortKey() {
            return number.isPresent() ? Double.toString(number.getAsDouble()) : null;
        }
    }

    /** Whether its rows are better stacked than scrolled on a narrow screen. */
    boolean hasSentences() {
        return rows.stream()
                .flatMap(List::stream)
                .anyMatch(value -> !value.lead().isEmpty() && !value.rest().isEmpty());
    }

    boolean isNumeric(int column) {
        return rows.stream().anyMatch(row -> row.get(column).number().isPresent());
    }
}
