package dev.timerlab.bench.latency.result;

import java.util.Map;

/**
 * What one child JVM gave.
 *
 * @param round from 1; the forks of one round ran one after another, on the same input
 * @param detail why it gave no figures; otherwise empty
 */
public record Fork(
        Scenario scenario, String subject, int round, Ending ending, String detail, Map<Metric, Double> figures) {}
