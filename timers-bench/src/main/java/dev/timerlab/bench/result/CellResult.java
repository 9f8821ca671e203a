package dev.timerlab.bench.result;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a cell so far.
 *
 * @param headline the metric that it is ranked by, which in the matrix is ns per operation
 * @param detail why the status is not ok, in one line; empty if there is nothing to say
 * @param forks in the order of the rounds; fork i of every subject in a comparison ran in round i
 * @param passes null until the subject has passed its check, and always in a latency run
 * @param stated the cost in {@code results.csv}, if an edit has made it differ from what the forks give
 * @param profile null unless it was run under Flight Recorder
 */
public record CellResult(
        Cell cell,
        Metric headline,
        Status status,
        String detail,
        List<Fork> forks,
        @Nullable Passes passes,
        @Nullable Estimate stated,
        @Nullable CpuProfile profile) {
    /** On an idle machine, no cell of the reference study took 2% longer than its CPU time. */
    private static final double BUSY_TIME_OVER_CPU = 1.2;

    public CellResult {
        forks = List.copyOf(forks);
    }

    public static CellResult pending(Cell cell, Metric headline) {
        return new CellResult(cell, headline, Status.PENDING, "", List.of(), null, null, null);
    }

    /** The subject's name. */
    public String name() {
        return cell.queue();
    }

    /** The headline figure of each fork. */
    public List<Double> values() {
        return forks.stream().map(fork -> fork.figure(headline).orElseThrow()).toList();
    }

    /** The headline figure of a cell that is ok. */
    public Estimate cost() {
        return stated == null ? Estimate.of(values()) : stated;
    }

    /** Any figure. It is empty unless the cell is ok and measured it. A worst case or a figure of {@link #passes} has no interval. */
    public Optional<Estimate> estimate(Metric metric) {
        if (status != Status.OK) {
            return Optional.empty();
        }
        if (metric == headline) {
            return Optional.of(cost());
        }
        List<Double> ofForks =
                forks.stream().flatMap(fork -> fork.figure(metric).stream()).toList();
        if (metric.isWorstCase() && !ofForks.isEmpty()) {
            return Optional.of(Estimate.of(List.of(metric.summarize(ofForks))));
        }
        List<Double> values =
                passes == null ? ofForks : passes.figure(metric).stream().toList();
        return values.isEmpty() ? Optional.empty() : Optional.of(Estimate.of(values));
    }

    /** The same cell, to be ranked by another figure that its forks have. */
    public CellResult rankedBy(Metric metric) {
        return new CellResult(cell, metric, status, detail, forks, passes, null, profile);
    }

    /** This cost over another of its comparison, with its 95% interval. */
    public Estimate over(CellResult other) {
        return ratioTo(other).estimate();
    }

    /**
     * This cost over another of its comparison; above 1 is worse, also where the headline is a throughput. The error comes
     * from the two cells' ratio round by round, in which a drift of the machine cancels out. Nothing is borrowed from other
     * subjects, since they may be far steadier than this pair.
     */
    public Ratio ratioTo(CellResult other) {
        if (!isPositive() || !other.isPositive()) {
            return new Ratio(0, 0, 0);
        }
        if (equals(other)) {
            return new Ratio(0, 0, forks.size() - 1);
        }
        if (!hasItsForksSpread() || !other.hasItsForksSpread()) {
            return Ratio.unpaired(cost(), forks.size(), other.cost(), other.forks.size());
        }
        double log = (headline.higherIsBetter() ? -1 : 1)
                * StrictMath.log(cost().value() / other.cost().value());
        int rounds = Math.min(forks.size(), other.forks.size());
        if (rounds == 1 && forks.size() != other.forks.size()) {
            return Ratio.ofOneFork(log);
        }
        List<Double> mine = values();
        List<Double> theirs = other.values();
        Ratio paired = Ratio.meanOf(IntStream.range(0, rounds)
                .mapToDouble(round -> StrictMath.log(mine.get(round) / theirs.get(round)))
                .toArray());
        return new Ratio(log, paired.error(), paired.degrees());
    }

    /** Whether it has passed its check as a subject with no tick. */
    public boolean isExact() {
        return passes != null && passes.resolutionNs() == Ranking.EXACT_NS;
    }

    /** Whether its forks took clearly longer than their CPU time, which means that something else was using the machine. */
    public boolean waitedForACore() {
        return estimate(Metric.CPU_NS_PER_OP)
                .filter(cpu -> cpu.value() > 0 && Estimate.of(values()).value() > BUSY_TIME_OVER_CPU * cpu.value())
                .isPresent();
    }

    public CellResult withPasses(Passes measured) {
        return new CellResult(cell, headline, status, detail, forks, measured, stated, profile);
    }

    /** Adds a fork. The cell is ok once it has as many as were planned for every subject. */
    public CellResult withFork(Fork fork, int planned) {
        List<Fork> all = Stream.concat(forks.stream(), Stream.of(fork)).toList();
        Status reached = all.size() < planned ? Status.PENDING : Status.OK;
        return new CellResult(
                cell, headline, reached, detail, all, passes == null ? null : passes.summarizing(all), null, profile);
    }

    /** Makes a cell ok with the forks that it has, of which there must be one or more. */
    public CellResult stoppedEarly() {
        return endedAs(Status.OK, "");
    }

    /** Replaces the fork of a cell that {@linkplain #stoppedEarly stopped early}. */
    public CellResult withOnlyFork(Fork fork) {
        return withForks(List.of()).withFork(fork, 1);
    }

    /** Ends the cell with no cost. The forks that it has are kept, but no longer count. */
    public CellResult endedAs(Status end, String why) {
        return new CellResult(cell, headline, end, why, forks, passes, null, profile);
    }

    CellResult withForks(List<Fork> detailed) {
        return new CellResult(cell, headline, status, detail, detailed, passes, stated, profile);
    }

    public CellResult withProfile(CpuProfile recorded) {
        return new CellResult(cell, headline, status, detail, forks, passes, stated, recorded);
    }

    /** Whether it is ok and has a logarithm. An idle timer can use no CPU at all. */
    private boolean isPositive() {
        return status == Status.OK && !values().contains(0.0);
    }

    /** True also of a cost that an edit only rounded or scaled. */
    private boolean hasItsForksSpread() {
        return Math.abs(cost().logRadius() - Estimate.of(values()).logRadius()) < 0.001;
    }
}
