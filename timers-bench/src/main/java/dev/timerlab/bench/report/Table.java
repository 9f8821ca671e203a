package dev.timerlab.bench.report;

import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A table of the report, for both the page and the Markdown.
 *
 * @param folded whether it starts closed, being detail behind a chart
 */
record Table(String id, String title, boolean folded, List<String> header, List<List<Value>> rows) {

    /**
     * One cell.
     *
     * @param lead its opening words, to be stressed
     * @param number what it sorts by, if not by its words
     * @param subjects those whose markers go before it
     */
    record Value(String lead, String rest, OptionalDouble number, List<String> subjects) {
        static Value text(String text) {
            return new Value("", text, OptionalDouble.empty(), List.of());
        }

        static Value number(double number, String text) {
            return new Value("", text, OptionalDouble.of(number), List.of());
        }

        static Value count(long count) {
            return number((double) count, Words.count(count));
        }

        static Value subject(String name) {
            return new Value("", name, OptionalDouble.empty(), List.of(name));
        }

        static Value verdict(Verdict verdict) {
            String rest = verdict.sentence().substring(verdict.lead().length());
            return new Value(verdict.lead(), rest, OptionalDouble.empty(), verdict.names());
        }

        /** Null, which leaves an attribute out, unless it is a number. */
        @Nullable
        String sortKey() {
            return number.isPresent() ? Double.toString(number.getAsDouble()) : null;
        }
    }

    boolean isNumeric(int column) {
        return rows.stream().anyMatch(row -> row.get(column).number().isPresent());
    }
}
