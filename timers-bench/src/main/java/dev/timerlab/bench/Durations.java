package dev.timerlab.bench;

import java.time.Duration;
import java.util.Optional;

/** Lengths of time as users write them. */
public final class Durations {
    private Durations() {}

    public static Optional<Duration> parse(String text) {
        return Units.parseDuration(text);
    }

    public static String format(Duration time) {
        return Units.exactDuration(time);
    }
}
