package dev.timerlab.bench.latency.result;

import java.util.List;

/**
 * All that a run measures.
 *
 * @param seed of the first round; each later round adds 1
 * @param jvmFlags those of every child JVM, besides its collector and heap
 */
public record LatencyPlan(
        String preset,
        long seed,
        int timeLimitSeconds,
        Load load,
        List<String> jvmFlags,
        List<Entrant> subjects,
        List<Group> groups) {

    /** How hard the scenarios push. */
    public record Load(int timersPerSecond, int pending, int connections, int requestsPerSecond) {}

    /** A subject, and whether it is this library's. */
    public record Entrant(String name, boolean ours, String description) {}

    /** One comparison, whose forks are interleaved. */
    public record Group(
            Scenario scenario,
            List<String> subjects,
            int forks,
            int warmUpMillis,
            int measureMillis,
            int heapMegabytes) {}

    public boolean isOurs(String subject) {
        return subjects.stream()
                .anyMatch(entrant -> entrant.ours() && entrant.name().equals(subject));
    }
}
