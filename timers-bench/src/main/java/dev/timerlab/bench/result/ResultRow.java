package dev.timerlab.bench.result;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of {@code results.csv}. The time columns are derived from the forks, and so are not read. */
record ResultRow(Map<Column, String> fields) {

    /** Throws an {@link IllegalArgumentException} that names the field at fault. */
    CellResult parse(int plannedForks) {
        int size = number(Column.SIZE, BigDecimal::intValueExact);
        Cell cell = new Cell(text(Column.QUEUE), new Comparison(text(Column.WORKLOAD), size, text(Column.GC)));
        Status status = Stream.of(Status.values())
                .filter(known ->
                        known.label().equalsIgnoreCase(field(Column.STATUS).strip()))
                .findFirst()
                .orElseThrow(() -> bad(Column.STATUS, "a status"));
        List<Double> forks = forks();
        if (status == Status.OK ? forks.size() != plannedForks : forks.size() >= plannedForks) {
            throw new IllegalArgumentException("the status is " + status.label() + ", but forks_ns holds "
                    + forks.size() + " of the " + plannedForks + " planned forks");
        }
        return new CellResult(cell, status, text(Column.DETAIL), forks, passes());
    }

    private List<Double> forks() {
        return Stream.of(field(Column.FORKS_NS).split(" ", -1))
                .filter(fork -> !fork.isEmpty())
                .map(fork -> {
                    double time = number(Column.FORKS_NS, fork, BigDecimal::doubleValue);
                    if (time <= 0) {
                        throw bad(Column.FORKS_NS, "a list of times above zero");
                    }
                    return time;
                })
                .toList();
    }

    private @Nullable Passes passes() {
        if (field(Column.RESOLUTION_NS).isBlank()) {
            return null;
        }
        return new Passes(
                number(Column.RESOLUTION_NS, BigDecimal::longValueExact),
                number(Column.ALLOC_BYTES_PER_OP, BigDecimal::doubleValue),
                number(Column.RETAINED_BYTES_PER_TIMER, BigDecimal::doubleValue),
                number(Column.MAX_TURN_NS, BigDecimal::longValueExact),
                number(Column.P999_TURN_NS, BigDecimal::longValueExact),
                number(Column.MEAN_LATENESS_NS, BigDecimal::doubleValue),
                number(Column.MAX_LATENESS_NS, BigDecimal::longValueExact),
                number(Column.EMPTY_WAKEUPS_PER_OP, BigDecimal::doubleValue));
    }

    private <N extends Number> N number(Column column, Function<BigDecimal, N> convert) {
        return number(column, field(column).strip(), convert);
    }

    private <N extends Number> N number(Column column, String digits, Function<BigDecimal, N> convert) {
        try {
            N value = convert.apply(new BigDecimal(digits));
            if (Double.isInfinite(value.doubleValue())) {
                throw bad(column, "a number in range");
            }
            return value;
        } catch (NumberFormatException notANumber) {
            throw bad(column, "a plain number such as 1234.5");
        } catch (ArithmeticException notWhole) {
            throw bad(column, "a whole number in range");
        }
    }

    private String text(Column column) {
        return Spreadsheet.text(field(column));
    }

    private String field(Column column) {
        return fields.getOrDefault(column, "");
    }

    private IllegalArgumentException bad(Column column, String expected) {
        return new IllegalArgumentException(column.header() + " is '" + field(column) + "', which is not " + expected);
    }
}
