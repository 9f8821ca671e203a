package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.result.Status;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** What a cell is called, the most pressing first. */
enum ChangeVerdict {
    /** It was ok, and now fails. */
    BROKEN,
    SLOWER,
    FASTER,
    /** It failed, and is now ok. */
    MENDED,
    INCONCLUSIVE,
    SAME;

    boolean isRegression() {
        return this == BROKEN || this == SLOWER;
    }

    boolean isChange() {
        return this != INCONCLUSIVE && this != SAME;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Such as "2 slower" and "61 same". */
    static List<String> tally(List<ChangeVerdict> calls) {
        return calls.stream()
                .distinct()
                .sorted()
                .map(call -> Words.count(Collections.frequency(calls, call)) + " " + call.label())
                .toList();
    }

    /** For a cell that lacks a time in either run. A control may sit at its time limit, and cross it by chance. */
    static ChangeVerdict ofStatuses(Status before, Status after, boolean control) {
        if (before == Status.OK && isFailure(after, control)) {
            return BROKEN;
        }
        if (after == Status.OK && isFailure(before, control)) {
            return MENDED;
        }
        return before == after ? SAME : INCONCLUSIVE;
    }

    private static boolean isFailure(Status status, boolean control) {
        return status == Status.FAILED || (!control && (status == Status.TIMEOUT || status == Status.OUT_OF_MEMORY));
    }
}
