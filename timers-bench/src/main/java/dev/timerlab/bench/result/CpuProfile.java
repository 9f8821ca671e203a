package dev.timerlab.bench.result;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Where a cell's time went in a fork under Flight Recorder.
 *
 * @param samples how often the thread that ran the subject was sampled
 * @param hottest the methods that were most often on top of its stack, hottest first
 * @param collections the number of garbage collections
 * @param pausedShare the share of the time for which the collector had stopped the program
 */
public record CpuProfile(int samples, List<HotMethod> hottest, int collections, double pausedShare)
        implements Serializable {
    private static final int LONGEST_NAME = 160;

    /** A method, and the share of the samples that were in it and not in a method that it called. */
    public record HotMethod(String name, double share) implements Serializable {}

    /** Where a run's folder keeps a cell's recording. The hash tells apart names that differ only in their punctuation. */
    public static String fileOf(Cell cell) {
        String name = ResultsCsv.fields(cell).stream().map(String::valueOf).collect(Collectors.joining("_"));
        String plain = name.replaceAll("[^\\w-]+", "-");
        String suffix =
                plain.equals(name) && name.length() <= LONGEST_NAME ? "" : "_" + Integer.toHexString(name.hashCode());
        return "profiles/" + plain.substring(0, Math.min(plain.length(), LONGEST_NAME)) + suffix + ".jfr";
    }
}
