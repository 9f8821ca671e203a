package dev.timerlab.bench.chart;

import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A value within its interval. */
public record Mark(double value, double low, double high) {
    /** No value: it breaks a line, and leaves a row empty. */
    public static final Mark NONE = of(Double.NaN);

    /** How far an interval may stretch an axis. One from two samples can span decades. */
    private static final double WIDEST_INTERVAL = 3;

    /** With no interval. */
    public static Mark of(double value) {
        return new Mark(value, value, value);
    }

    /** What an axis should cover: the values, and as much of their intervals as is worth the room. */
    public static DoubleStream extent(Stream<Mark> marks) {
        return marks.filter(Mark::isPresent)
                .flatMapToDouble(mark -> DoubleStream.of(
                        Math.max(mark.low, mark.value / WIDEST_INTERVAL),
                        Math.min(mark.high, mark.value * WIDEST_INTERVAL)));
    }

    /** Such as "1.20 (1.10 to 1.31)". */
    public String text(DoubleFunction<String> format) {
        return format.apply(value) + (low < high ? " (" + format.apply(low) + " to " + format.apply(high) + ")" : "");
    }

    /** False for {@link #NONE}. */
    public boolean isPresent() {
        return !Double.isNaN(value);
    }
}
