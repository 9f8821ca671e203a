package dev.timerlab.bench.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The suites of measurements. */
public enum RunKind {
    /** Queues in virtual time: {@code bench}, {@code advise} and {@code compare}. */
    MATRIX("results.csv"),
    /** Timer services in real time: {@code latency}. */
    LATENCY("latency.csv"),
    /** A recorded service and its alternatives in real time: {@code advise}. */
    DROP_IN("drop-ins.csv");

    private final String resultsFile;

    RunKind(String resultsFile) {
        this.resultsFile = resultsFile;
    }

    /** The spelling in {@code run.json}. */
    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** What the subjects of a comparison are ranked by. */
    public Metric headline(Comparison comparison) {
        return switch (this) {
            case MATRIX -> Metric.NS_PER_OP;
            case LATENCY -> Scenario.of(comparison).headline();
            case DROP_IN -> Metric.PROCESS_CPU;
        };
    }

    String resultsFile() {
        return resultsFile;
    }
}
