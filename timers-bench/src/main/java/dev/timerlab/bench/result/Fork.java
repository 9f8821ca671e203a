package dev.timerlab.bench.result;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one measuring JVM gave.
 *
 * @param slices the ns per operation of each timed slice, as measured; empty unless the JVM took turns with others
 */
public record Fork(Map<Metric, Double> figures, List<Double> slices) implements Serializable {
    public Fork {
        figures = Map.copyOf(figures);
        slices = List.copyOf(slices);
    }

    public Fork(Map<Metric, Double> figures) {
        this(figures, List.of());
    }

    /** Empty if this fork did not measure it. */
    public Optional<Double> figure(Metric metric) {
        return Optional.ofNullable(figures.get(metric));
    }

    /** This fork with its times per operation multiplied by a factor. The slices stay as they were measured. */
    public Fork scaled(double factor) {
        Map<Metric, Double> scaled = new HashMap<>(figures);
        scaled.replaceAll((metric, value) -> metric.unit() == Metric.Unit.NANOS_PER_OP ? factor * value : value);
        return new Fork(scaled, slices);
    }
}
