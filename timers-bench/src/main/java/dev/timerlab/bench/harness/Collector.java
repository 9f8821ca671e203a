package dev.timerlab.bench.harness;

import dev.timerlab.bench.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The garbage collectors that a cell can run under. */
public enum Collector {
    G1("g1", "G1, with objects where the set-up left them: mostly young", "-XX:+UseG1GC"),
    G1_TENURED(
            "g1-tenured",
            "G1 after a full collection, so that every object is old",
            "-XX:+UseG1GC",
            "-D" + Collector.TENURE + "=true"),
    PARALLEL("parallel", "the Parallel collector, whose write barrier is the cheapest", "-XX:+UseParallelGC"),
    Z("z", "ZGC", "-XX:+UseZGC");

    private static final String TENURE = "timerlab.tenure";

    private final String label;
    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> flags;

    Collector(String label, String description, String... flags) {
        this.label = label;
        this.description = description;
        this.flags = List.of(flags);
    }

    public static Collector named(String name) {
        return Arrays.stream(values())
                .filter(collector -> collector.label.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> BadInputException.unknown(
                        "collector",
                        name,
                        Arrays.stream(values()).map(Collector::label).toList()));
    }

    /** Runs in a child JVM once its timers are set up. G1 charges far more for a reference to a young object. */
    public static void tenureIfAsked() {
        if (Boolean.getBoolean(TENURE)) {
            System.gc();
        }
    }

    public String label() {
        return label;
    }

    public String description() {
        return description;
    }

    /** The heap is fixed and touched at the start, so that neither its growth nor page faults are measured. */
    public List<String> jvmFlags(long heapMegabytes) {
        String size = heapMegabytes + "m";
        return Stream.concat(
                        flags.stream(),
                        Stream.of("-Xms" + size, "-Xmx" + size, "-XX:+AlwaysPreTouch", "-XX:+ExitOnOutOfMemoryError"))
                .toList();
    }
}
