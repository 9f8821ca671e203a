package dev.timerlab.bench.report;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Merge;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A stored run, or a slice of one, for a notebook or a program. It never changes: each slice is another. */
public final class Results {
    private final List<ComparisonResult> comparisons;

    /**
     * Who is fastest in a comparison, by the report's rules.
     *
     * @param queues the cheapest subject, and then any that are equivalent to it or undecided against it; empty if no
     *     verdict may be given
     * @param sentence the same in words, with costs and margins
     */
    public record Winner(Comparison comparison, List<String> queues, String sentence) {}

    private Results(List<ComparisonResult> comparisons) {
        this.comparisons = comparisons;
    }

    /** Reads a run's folder, or merges several in memory. Throws a {@link BadInputException} if one is damaged or two clash. */
    public static Results load(Path dir, Path... more) {
        List<Path> dirs = new ArrayList<>(List.of(more));
        dirs.add(0, dir);
        return new Results(ComparisonResult.of(new Merge(dirs).run()));
    }

    /** The cells of one workload. A name without settings takes its variants too. */
    public Results workload(String name) {
        return where(cell -> matches(cell.comparison().workload(), name));
    }

    /** The cells at one number of live timers. */
    public Results size(int timers) {
        return where(cell -> cell.comparison().size() == timers);
    }

    /** The cells under one collector, as {@code --gc} names it. */
    public Results gc(String name) {
        return where(cell -> cell.comparison().gc().equals(name));
    }

    /** The cells of some subjects. A name without settings takes its variants too. */
    public Results queues(String... names) {
        return where(cell -> Stream.of(names).anyMatch(name -> matches(cell.queue(), name)));
    }

    /** The cells that pass a test. */
    public Results where(Predicate<Cell> wanted) {
        return new Results(comparisons.stream()
                .flatMap(comparison -> comparison.where(wanted).stream())
                .toList());
    }

    /** Every cell, by collector, workload and ascending size. One that is ok has a {@link CellResult#cost}. */
    public List<CellResult> cells() {
        return comparisons.stream()
                .flatMap(comparison -> comparison.cells().stream())
                .toList();
    }

    /** One for each comparison, in the same order, among the subjects of this slice. */
    public List<Winner> winners(Precision precision) {
        return comparisons.stream()
                .map(precision::verdict)
                .map(verdict -> new Winner(verdict.comparison().key(), verdict.leaders(), verdict.sentence()))
                .toList();
    }

    /**
     * The report's chart of cost against size.
     *
     * @throws IllegalStateException unless this slice has one workload and one collector
     */
    public BufferedImage costAgainstSize() {
        List<String> series = comparisons.stream()
                .map(comparison -> comparison.workload() + " under " + comparison.gc())
                .distinct()
                .toList();
        if (series.size() != 1) {
            throw new IllegalStateException("slice to one workload and one collector first; this has "
                    + (series.isEmpty() ? "no cells" : Units.list(series)));
        }
        return CostCharts.againstSize(comparisons.stream()
                        .sorted(Comparator.comparingInt(ComparisonResult::size))
                        .toList())
                .image();
    }

    private static boolean matches(String stored, String name) {
        return stored.equals(name) || Variant.parse(stored).base().equals(name);
    }
}
