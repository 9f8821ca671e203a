package dev.timerlab.bench.latency.result;

import dev.timerlab.bench.latency.result.LatencyPlan.Group;
import dev.timerlab.bench.result.Estimate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** One subject in one scenario, with its forks so far in the order of their rounds. A fork that goes wrong is its last. */
public record Cell(Group group, String subject, List<Fork> forks) {
    public Ending ending() {
        return mishap().map(Fork::ending).orElse(forks.size() < group.forks() ? Ending.PENDING : Ending.OK);
    }

    public boolean isOk() {
        return ending() == Ending.OK;
    }

    /** Why it has no figures; empty if it has. */
    public String detail() {
        return mishap().map(Fork::detail).orElse(isOk() ? "" : forks.size() + " of " + group.forks() + " forks done");
    }

    /** Empty unless the cell is ok and measured this. If a fork gave 0, it is the plain mean, with no interval. */
    public Optional<Estimate> estimate(Metric metric) {
        List<Double> values = values(metric);
        if (values.isEmpty()) {
            return Optional.empty();
        }
        if (values.contains(0.0)) {
            double mean = values.stream().mapToDouble(value -> value).sum() / values.size();
            return Optional.of(new Estimate(mean, mean, mean, false));
        }
        return Optional.of(Estimate.of(values));
    }

    /**
     * How many times better than another this cell is at its scenario's headline, round by round, so that a drift which
     * hit both alike cancels out. Empty unless both are ok and above 0.
     */
    public Optional<Estimate> lead(Cell other) {
        Scenario scenario = group.scenario();
        List<Double> above = (scenario.measuresRate() ? this : other).values(scenario.headline());
        List<Double> below = (scenario.measuresRate() ? other : this).values(scenario.headline());
        if (!isOk() || !other.isOk() || above.contains(0.0) || below.contains(0.0)) {
            return Optional.empty();
        }
        return Optional.of(Estimate.ofRatio(above, below));
    }

    private List<Double> values(Metric metric) {
        boolean measured =
                isOk() && forks.stream().allMatch(fork -> fork.figures().containsKey(metric));
        return forks.stream()
                .filter(fork -> measured)
                .map(fork -> Objects.requireNonNull(fork.figures().get(metric)))
                .toList();
    }

    private Optional<Fork> mishap() {
        return forks.stream().filter(fork -> fork.ending() != Ending.OK).findFirst();
    }
}
