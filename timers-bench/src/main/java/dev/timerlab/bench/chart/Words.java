package dev.timerlab.bench.chart;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import java.util.List;

/** Numbers, lists and names as the report writes them, for the labels of your own charts. */
public final class Words {
    private Words() {}

    /** Three significant digits, without trailing zeros. */
    public static String number(double value) {
        return Units.number(value);
    }

    /** A number that may be nearly zero. */
    public static String rate(double value) {
        return Units.rate(value);
    }

    /** Such as "1,000". */
    public static String count(long value) {
        return Units.count(value);
    }

    /** Such as "1,000 timers". */
    public static String count(long value, String noun) {
        return Units.count(value, noun);
    }

    /** Such as "1.50". */
    public static String ratio(double value) {
        return Units.ratio(value);
    }

    /** Such as "12.5%". */
    public static String percent(double share) {
        return Units.percent(share);
    }

    /** Such as "1.05 ms". */
    public static String duration(double ns) {
        return Units.duration(ns);
    }

    /** Such as "a, b and c". */
    public static String list(List<String> items) {
        return Units.list(items);
    }

    /** The text without line breaks or control characters. */
    public static String oneLine(String text) {
        return Terminal.oneLine(text);
    }
}
