package dev.timerlab.bench.harness.subject;

import java.util.concurrent.TimeUnit;

/**
 * What an engineer would know of a load when tuning a container for it.
 *
 * @param timers about how many are live
 * @param spanNs the time over which most of their deadlines are spread; 0 if they come all at once
 */
public record Load(int timers, long spanNs) {
    /** A medium-sized load, for input that has not been examined. */
    public static final Load UNKNOWN = new Load(10_000, TimeUnit.SECONDS.toNanos(30));
}
