package dev.timerlab.bench.matrix;

import dev.timerlab.bench.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The garbage collectors that a cell can run under. */
public enum Collector {
    G1("-XX:+UseG1GC"),
    PARALLEL("-XX:+UseParallelGC"),
    Z("-XX:+UseZGC");

    private final String flag;

    Collector(String flag) {
        this.flag = flag;
    }

    public static List<String> names() {
        return Arrays.stream(values()).map(Collector::label).toList();
    }

    public static Collector named(String name) {
        return Arrays.stream(values())
                .filter(collector -> collector.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> BadInputException.unknown("collector", name, names()));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The heap is fixed and touched at the start, so that neither its growth nor page faults are measured. */
    List<String> jvmFlags(long heapMegabytes) {
        return List.of(
                flag,
                "-Xms" + heapMegabytes + "m",
                "-Xmx" + heapMegabytes + "m",
                "-XX:+AlwaysPreTouch",
                "-XX:+ExitOnOutOfMemoryError");
    }
}
