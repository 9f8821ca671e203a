package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Mark;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.result.Passes;

/** The numbers of a timed entry, as charts and tables name and write them. */
enum Measure {
    COST("Nanoseconds an operation"),
    P999_TURN("99.9th-percentile turn"),
    LONGEST_TURN("Longest turn"),
    RETAINED("Bytes retained a timer"),
    ALLOCATED("Bytes allocated an operation"),
    MEAN_LATENESS("Mean lateness"),
    WORST_LATENESS("Worst lateness"),
    EMPTY_WAKEUPS("Empty wake-ups an operation");

    private final String title;

    Measure(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    double of(Entry entry) {
        Passes passes = entry.passes();
        return switch (this) {
            case COST -> entry.cost().value();
            case P999_TURN -> (double) passes.p999TurnNs();
            case LONGEST_TURN -> (double) passes.maxTurnNs();
            case RETAINED -> passes.retainedBytesPerTimer();
            case ALLOCATED -> passes.allocBytesPerOp();
            case MEAN_LATENESS -> passes.meanLatenessNs();
            case WORST_LATENESS -> (double) passes.maxLatenessNs();
            case EMPTY_WAKEUPS -> passes.emptyWakeupsPerOp();
        };
    }

    /** Only a cost has an interval. */
    Mark mark(Entry entry) {
        if (!entry.timed()) {
            return Mark.NONE;
        }
        return this == COST
                ? new Mark(of(entry), entry.cost().low(), entry.cost().high())
                : Mark.of(of(entry));
    }

    boolean isTime() {
        return this != RETAINED && this != ALLOCATED && this != EMPTY_WAKEUPS;
    }

    String format(double value) {
        return isTime() && this != COST ? Words.duration(value) : Words.rate(value);
    }
}
