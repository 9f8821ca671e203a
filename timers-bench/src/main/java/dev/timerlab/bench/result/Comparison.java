package dev.timerlab.bench.result;

import dev.timerlab.bench.Collector;
import dev.timerlab.bench.Units;

/**
 * A workload, a size and a collector: what the subjects that are measured side by side have in common. In a latency run
 * the workload is a {@link Scenario}.
 */
public record Comparison(String workload, int size, String gc) {
    /** The collector as a reader knows it, such as ZGC. */
    public String collector() {
        return Collector.find(gc).map(Collector::title).orElse(gc);
    }

    /** Such as "hold, 1,000 timers, G1". */
    public String label() {
        return workload + ", " + Units.count(size, "timer") + ", " + collector();
    }
}
