package dev.timerlab.bench.report;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.Variant;
import java.util.Map;
import java.util.Optional;

/** Which subjects are only yardsticks, because a program cannot use them as they were measured. */
final class Imports {
    private static final Map<String, String> HIDDEN_PEERS = Map.of(
            "caffeine-wheel", "it is package-private in Caffeine, where it ticks once per second",
            "kafka-wheel", "its constructor is package-private in Kafka");

    private Imports() {}

    /** A sentence on why a subject cannot be imported; empty if it can. */
    static Optional<String> obstacle(ComparisonResult comparison, String subject) {
        Optional<String> reason = comparison.role(subject) == Role.BASELINE
                ? Optional.of("it is part of the benchmark, and not of the library")
                : Optional.ofNullable(HIDDEN_PEERS.get(Variant.parse(subject).base()));
        return reason.map(why -> subject + " cannot be imported: " + why + ".");
    }
}
