package dev.timerlab.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The garbage collectors that a cell can run under. */
public enum Collector {
    G1("g1", "G1", "G1, with a young generation small enough to be collected during a measurement", "-XX:+UseG1GC"),
    G1_TENURED(
            "g1-tenured",
            "G1 tenured",
            "G1, with a young generation so large that collections are rare",
            "-XX:+UseG1GC"),
    PARALLEL(
            "parallel",
            "Parallel",
            "the Parallel collector, whose write barrier is the cheapest",
            "-XX:+UseParallelGC"),
    Z("z", "ZGC", "ZGC", "-XX:+UseZGC");

    private static final String PRE_TOUCH = "-XX:+AlwaysPreTouch";
    /**
     * G1 leaves a number of dirty cards for the next collection, and in a server that allowance has grown to cover them all.
     * From its default it can take over 64 collections to do so for 100,000 timers, so it starts at 65,536 cards instead.
     */
    private static final String GROWN_ALLOWANCE = "-XX:G1ConcRefinementGreenZone=256";

    /** From this release, G1 predicts its allowance within a few collections, and has no such option. */
    private static final int NEW_REFINEMENT_JDK = 20;

    private static final int HEAP_OVER_YOUNG = 32;
    private static final int LEAST_YOUNG_MEGABYTES = 16;

    private final String label;
    private final String title;
    private final String description;
    private final String flag;

    Collector(String label, String title, String description, String flag) {
        this.label = label;
        this.title = title;
        this.description = description;
        this.flag = flag;
    }

    public static Optional<Collector> find(String label) {
        return Stream.of(values())
                .filter(collector -> collector.label.equalsIgnoreCase(label))
                .findFirst();
    }

    public static Collector named(String label) {
        return find(label)
                .orElseThrow(() -> BadInputException.unknown(
                        "collector",
                        label,
                        Stream.of(values()).map(Collector::label).toList()));
    }

    /** The spelling in files and on the command line. */
    public String label() {
        return label;
    }

    /** The name that a reader knows it by. */
    public String title() {
        return title;
    }

    public String description() {
        return description;
    }

    /** The heap is fixed and touched at the start, so that neither its growth nor page faults are measured. */
    public List<String> jvmFlags(long heapMegabytes) {
        String size = heapMegabytes + "m";
        return List.of(flag, "-Xms" + size, "-Xmx" + size, PRE_TOUCH, "-XX:+ExitOnOutOfMemoryError");
    }

    /** The heap in flags that came from {@link #jvmFlags}. */
    public static long heapMegabytes(List<String> jvmFlags) {
        return jvmFlags.stream()
                .filter(flag -> flag.startsWith("-Xmx"))
                .mapToLong(flag -> Long.parseLong(flag.replaceAll("\\D", "")))
                .sum();
    }

    /**
     * The flags of the matrix's JVMs.
     *
     * <p>In a server, the rest of the program fills the young generation a few times per second. A workload allocates
     * little besides its owners, so a small young generation gives it collections at a similar rate, and no time is spent
     * on making garbage. The survivor spaces are enlarged to hold the requests that are in flight. Most of such a heap is
     * never used, and touching it all can take longer than the measurement, so a fork touches only what it uses.
     */
    public List<String> matrixFlags(long heapMegabytes) {
        List<String> flags = new ArrayList<>(jvmFlags(heapMegabytes));
        if (this == G1 || this == PARALLEL) {
            long young = Math.min(heapMegabytes / 4, Math.max(LEAST_YOUNG_MEGABYTES, heapMegabytes / HEAP_OVER_YOUNG));
            flags.remove(PRE_TOUCH);
            flags.addAll(List.of("-Xmn" + young + "m", "-XX:SurvivorRatio=3"));
        }
        if (this == G1 && Runtime.version().feature() < NEW_REFINEMENT_JDK) {
            flags.add(GROWN_ALLOWANCE);
        }
        return List.copyOf(flags);
    }
}
