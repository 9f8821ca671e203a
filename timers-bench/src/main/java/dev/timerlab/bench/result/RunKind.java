package dev.timerlab.bench.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The two suites of measurements. */
public enum RunKind {
    /** Queues in virtual time: {@code bench}, {@code advise} and {@code compare}. */
    MATRIX("results.csv"),
    /** Timer services in real time: {@code latency}. */
    LATENCY("latency.csv");

    private final String resultsFile;

    RunKind(String resultsFile) {
        this.resultsFile = resultsFile;
    }

    /** The spelling in {@code run.json}. */
    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What the subjects of a comparison are ranked by. */
    public Metric headline(Comparison comparison) {
        return this == MATRIX ? Metric.NS_PER_OP : Scenario.of(comparison).headline();
    }

    String resultsFile() {
        return resultsFile;
    }
}
