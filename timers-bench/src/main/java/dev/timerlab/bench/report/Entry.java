package dev.timerlab.bench.report;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Status;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A cell's result, with the role and the look of its subject. */
record Entry(CellResult result, Role role, Look look) {
    String name() {
        return result.cell().queue();
    }

    Status status() {
        return result.status();
    }

    boolean timed() {
        return status() == Status.OK && result.passes() != null;
    }

    /** Whether it has a time that counts: the harness is shown but never ranked. */
    boolean ranked() {
        return timed() && role != Role.HARNESS;
    }

    /** Of a timed entry. */
    Estimate cost() {
        return result.cost();
    }

    /** Of a timed entry. */
    Passes passes() {
        return Objects.requireNonNull(result.passes());
    }

    /** Empty before the check. The harness has none, and says what it is instead. */
    String resolution() {
        if (role == Role.HARNESS) {
            return "harness";
        }
        if (result.passes() == null) {
            return "";
        }
        return passes().resolutionNs() == 1 ? "exact" : Words.duration((double) passes().resolutionNs());
    }

    /** The resolutions among some entries: one, unless a tick was tuned to each workload. */
    static String resolution(Stream<Entry> entries) {
        List<String> distinct = entries.map(Entry::resolution)
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
        return distinct.size() > 1 ? "tuned tick" : String.join("", distinct);
    }

    Estimate over(Entry other) {
        return result.over(other.result);
    }

    /** A two-sided paired t-test at 5% on the logarithms of the forks. */
    boolean clearlySlowerThan(Entry other) {
        Estimate ratio = over(other);
        return ratio.hasInterval() && ratio.low() > 1;
    }
}
