package dev.timerlab.bench.report.page;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.chart.Look;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table. In HTML it sorts, and the page's filters act on the columns that have their names, such as "Subject".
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

    /** How a value is set. */
    public enum Style {
        PLAIN,
        STRONG,
        CODE
    }

    /**
     * What a row has in one column.
     *
     * @param number what it sorts by, if not by its words
     * @param markers those that go before it
     */
    public record Value(String words, Style style, OptionalDouble number, List<Look> markers) {
        public static final Value BLANK = text("");

        /** Words that start with their own value, and that have no unit which changes it. */
        private static final Pattern PLAIN_NUMBER = Pattern.compile("[\\d.,]+(×|%| to [\\d.,]+)?");

        /** Plain words. */
        public static Value text(String text) {
            return subjects(text, List.of());
        }

        /** Code that the tool wrote itself. Markdown cannot escape within it, so it must not hold a user's text. */
        public static Value code(String code) {
            return code.isEmpty() ? BLANK : new Value(code, Style.CODE, OptionalDouble.empty(), List.of());
        }

        /** Words that sort as a number. */
        public static Value number(double number, String text) {
            return new Value(text, Style.PLAIN, OptionalDouble.of(number), List.of());
        }

        /** A whole number, with its thousands set apart. */
        public static Value count(long count) {
            return number((double) count, Units.count(count));
        }

        /** A name after its marker. */
        public static Value subject(String name, Look look) {
            return subjects(name, List.of(look));
        }

        /** Words about some subjects, after their markers. */
        public static Value subjects(String text, List<Look> markers) {
            return new Value(text, Style.PLAIN, OptionalDouble.empty(), markers);
        }

        /** The same value, stressed if a condition holds. */
        public Value strongIf(boolean condition) {
            return new Value(words, condition ? Style.STRONG : style, number, markers);
        }

        /** Null, which leaves an attribute out, unless it is a number that the page cannot read from its words. */
        @Nullable
        String sortKey() {
            return number.isEmpty() || PLAIN_NUMBER.matcher(words).matches()
                    ? null
                    : String.format(Locale.ROOT, "%.2e", number.getAsDouble());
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

    /** Its header and rows in GitHub's dialect, without its title. */
    public String markdown() {
        return Markup.markdown("rows.jte", Map.of("table", this));
    }

    boolean isNumeric(int column) {
        return rows.stream().anyMatch(row -> row.get(column).number().isPresent());
    }
}
