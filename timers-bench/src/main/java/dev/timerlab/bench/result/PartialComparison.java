package dev.timerlab.bench.result;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.result.Plan.Group;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one run has of one comparison. */
record PartialComparison(Source source, Group group, List<CellResult> cells) {

    /** A run, and where it is stored. */
    record Source(RunFolder folder, Run run) {
        Plan plan() {
            return run.info().plan();
        }

        /** One for each group, the other shards' included. */
        List<PartialComparison> shares() {
            Map<Cell, CellResult> results =
                    run.cells().stream().collect(Collectors.toMap(CellResult::cell, result -> result));
            return plan().allGroups().stream()
                    .map(group -> new PartialComparison(
                            this,
                            group,
                            group.cells().stream()
                                    .map(cell -> results.getOrDefault(
                                            cell,
                                            CellResult.pending(
                                                    cell, run.info().kind().headline(cell.comparison()))))
                                    .toList()))
                    .toList();
        }
    }

    /** The share that has all that the other has. Cells are never mixed, since only those that ran together compare fairly. */
    static PartialComparison further(PartialComparison one, PartialComparison other) {
        if (one.covers(other)) {
            return one;
        }
        if (other.covers(one)) {
            return other;
        }
        throw new BadInputException("cannot merge " + one.source.folder().dir() + " and "
                + other.source.folder().dir() + ": both have "
                + one.group.comparison().label() + ", with different "
                + (one.group.queues().equals(other.group.queues()) ? "figures" : "subjects")
                + "; leave one out, or use 'timerlab compare'");
    }

    boolean isBegun() {
        return cells.stream()
                .anyMatch(result -> result.passes() != null
                        || !result.forks().isEmpty()
                        || (result.status() != Status.PENDING && result.status() != Status.SKIPPED));
    }

    /** Copies the Flight Recorder files of its cells. They are large, so the user may have deleted them. */
    void copyRecordings(RunFolder target) {
        for (CellResult result : cells) {
            Path recording = source.folder().recording(result.cell());
            if (Files.isRegularFile(recording)) {
                WholeFiles.write(target.recording(result.cell()), out -> Files.copy(recording, out));
            }
        }
    }

    /** Whether the other is this, or an earlier state of this. */
    boolean covers(PartialComparison other) {
        Map<Cell, CellResult> mine = cells.stream().collect(Collectors.toMap(CellResult::cell, result -> result));
        return other.cells.stream().allMatch(earlier -> {
            CellResult later = mine.get(earlier.cell());
            return later != null && leadsTo(earlier, later);
        });
    }

    /** A cell only ever gains its check and then forks, until it ends. One that is ok can still gain extra forks. */
    private boolean leadsTo(CellResult earlier, CellResult later) {
        if (isOnlyRescaled(earlier, later)) {
            return true;
        }
        List<Double> then = earlier.values();
        List<Double> now = later.values();
        if (now.size() < then.size() || (earlier.passes() != null && later.passes() == null)) {
            return false;
        }
        boolean sameForks =
                IntStream.range(0, then.size()).allMatch(round -> areAlike(then.get(round), now.get(round)));
        return sameForks
                && switch (earlier.status()) {
                    case PENDING -> true;
                    case OK ->
                        now.size() > then.size()
                                || (later.status() == Status.OK
                                        && areAlike(
                                                earlier.cost().value(),
                                                later.cost().value()));
                    default -> later.status() == earlier.status();
                };
    }

    /** The one fork of a cell that stopped early is corrected for drift when the others finish, but keeps its raw slices. */
    private boolean isOnlyRescaled(CellResult earlier, CellResult later) {
        return group.timing().isAdaptive()
                && Stream.of(earlier, later)
                        .allMatch(result ->
                                result.status() == Status.OK && result.forks().size() == 1)
                && !earlier.forks().get(0).slices().isEmpty()
                && earlier.forks().get(0).slices().equals(later.forks().get(0).slices());
    }

    /** A spreadsheet may have rounded one of them. */
    private static boolean areAlike(double one, double other) {
        return Math.abs(one - other) <= ResultsCsv.ROUNDING * one;
    }
}
