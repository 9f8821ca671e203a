package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.Units;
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
    static List<String> tally(List<Change> changes) {
        List<ChangeVerdict> verdicts = changes.stream().map(Change::verdict).toList();
        return verdicts.stream()
                .distinct()
                .sorted()
                .map(verdict -> Units.count(Collections.frequency(verdicts, verdict)) + " " + verdict.label())
                .toList();
    }

    /** For a cell that lacks a time in either run. A peer may sit at its time limit, and cross it by chance. */
    static ChangeVerdict ofStatuses(Status before, Status after, boolean peer) {
        if (before == Status.OK && isFailure(after, peer)) {
            return BROKEN;
        }
        if (after == Status.OK && isFailure(before, peer)) {
            return MENDED;
        }
        return before == after ? SAME : INCONCLUSIVE;
    }

    private static boolean isFailure(Status status, boolean peer) {
        return status == Status.FAILED || (!peer && (status == Status.TIMEOUT || status == Status.OUT_OF_MEMORY));
    }
}
