package dev.timerlab.bench.result;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of {@code results.csv}. Where its time columns disagree with its forks, they stand. */
record ResultRow(Map<Column, String> fields) {
    private static final double LEAST_NS = 1e-6;
    private static final double MOST = 1e19;
    private static final int MOST_DIGITS = 400;

    /** A spreadsheet keeps 15 digits. */
    private static final double ROUNDING = 1e-12;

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
        if (status != Status.OK) {
            // A status that was changed by hand voids the forks.
            return new CellResult(
                    cell,
                    status,
                    text(Column.DETAIL),
                    forks.size() < plannedForks ? forks : List.of(),
                    field(Column.RESOLUTION_NS).isBlank() ? null : passes());
        }
        if (forks.size() != plannedForks) {
            throw new IllegalArgumentException("the status is ok, but forks_ns holds " + forks.size() + " of the "
                    + plannedForks + " planned forks");
        }
        return new CellResult(cell, status, text(Column.DETAIL), forks, passes(), stated(Estimate.of(forks)));
    }

    private List<Double> forks() {
        return Stream.of(field(Column.FORKS_NS).split(" ", -1))
                .filter(fork -> !fork.isEmpty())
                .map(fork -> time(Column.FORKS_NS, fork))
                .toList();
    }

    private @Nullable Estimate stated(Estimate derived) {
        if (holds(Column.NS_PER_OP, derived.value())
                && holds(Column.NS_LOW, derived.low())
                && holds(Column.NS_HIGH, derived.high())) {
            return null;
        }
        double value = time(Column.NS_PER_OP, field(Column.NS_PER_OP));
        boolean bare = field(Column.NS_LOW).isBlank() && field(Column.NS_HIGH).isBlank();
        double low = bare ? value : time(Column.NS_LOW, field(Column.NS_LOW));
        double high = bare ? value : time(Column.NS_HIGH, field(Column.NS_HIGH));
        if (value < low || high < value) {
            throw bad(Column.NS_PER_OP, "between ns_low and ns_high; change the three together");
        }
        // Forks that agree exactly give an interval of no width.
        return new Estimate(value, low, high, low < high || (!bare && derived.hasInterval()));
    }

    private boolean holds(Column column, double expected) {
        return !field(column).isBlank()
                && Math.abs(decimal(column, field(column)).doubleValue() - expected) <= ROUNDING * expected;
    }

    private double time(Column column, String digits) {
        double time = number(column, digits, BigDecimal::doubleValue);
        if (time < LEAST_NS) {
            throw bad(column, "a time of at least 0.000001 ns");
        }
        return time;
    }

    private Passes passes() {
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
        return number(column, field(column), convert);
    }

    private <N extends Number> N number(Column column, String digits, Function<BigDecimal, N> convert) {
        BigDecimal value = decimal(column, digits);
        if (value.signum() < 0 || value.doubleValue() > MOST) {
            throw bad(column, "a number from 0 to 1e19");
        }
        try {
            return convert.apply(value);
        } catch (ArithmeticException notWhole) {
            throw bad(column, "a whole number in range");
        }
    }

    private BigDecimal decimal(Column column, String digits) {
        if (digits.length() > MOST_DIGITS) {
            throw bad(column, "a number of at most " + MOST_DIGITS + " digits");
        }
        try {
            return new BigDecimal(digits.strip());
        } catch (NumberFormatException notANumber) {
            throw bad(column, "a plain number such as 1234.5");
        }
    }

    private String text(Column column) {
        return Spreadsheet.text(field(column));
    }

    private String field(Column column) {
        return fields.getOrDefault(column, "");
    }

    private IllegalArgumentException bad(Column column, String expected) {
        return new IllegalArgumentException(String.format(
                "%s is '%.80s', which is not %s", column.header(), field(column).replaceAll("\\p{Cc}", " "), expected));
    }
}
