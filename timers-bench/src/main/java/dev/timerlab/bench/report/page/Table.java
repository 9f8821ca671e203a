package dev.timerlab.bench.report.page;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Look;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A table, which sorts and filters in HTML.
 *
 * @param folded whether it starts closed, being detail behind a chart
 */
public record Table(String id, String title, boolean folded, List<String> header, List<List<Value>> rows) {

    /** A heading, and how to get the value under it from the item that a row stands for. */
    public record Column<T>(String title, Function<T, Value> value) {
        /** A column of plain words. */
        public static <T> Column<T> text(String title, Function<T, String> text) {
            return new Column<>(title, item -> Value.text(text.apply(item)));
        }

        /** A column of whole numbers. */
        public static <T> Column<T> count(String title, ToLongFunction<T> count) {
            return new Column<>(title, item -> Value.count(count.applyAsLong(item)));
        }

        /** This column for larger items, of which it shows a part. */
        public <W> Column<W> from(Function<W, T> part) {
            return new Column<>(title, value.compose(part));
        }
    }

    /**
     * What a row has in one column.
     *
     * @param lead its opening words, to be stressed
     * @param number what it sorts by, if not by its words
     * @param markers those that go before it
     */
    public record Value(String lead, String rest, OptionalDouble number, List<Look> markers) {
        public static final Value BLANK = text("");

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
            return number((double) count, Units.count(count));
        }

        /** A name after its marker. */
        public static Value subject(String name, Look look) {
            return new Value("", name, OptionalDouble.empty(), List.of(look));
        }

        /** A sentence whose opening words are stressed. */
        public static Value sentence(String lead, String rest, List<Look> markers) {
            return new Value(lead, rest, OptionalDouble.empty(), markers);
        }

        /** All its text. */
        public String words() {
            return lead + rest;
        }

        /** Null, which leaves an attribute out, unless it is a number. */
        @Nullable
        String sortKey() {
            return number.isPresent() ? Double.toString(number.getAsDouble()) : null;
        }
    }

    /** A table with a row for each item. Items that would give the same row share one. */
    public static <T> Table of(String id, String title, boolean folded, List<T> items, List<Column<T>> columns) {
        List<List<Value>> rows = items.stream()
                .map(item -> columns.stream()
                        .map(column -> column.value().apply(item))
                        .toList())
                .distinct()
                .toList();
        return new Table(id, title, folded, columns.stream().map(Column::title).toList(), rows);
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
