package dev.timerlab.bench.workload;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.workload.FarCluster.Foreground;
import dev.timerlab.bench.workload.FillAndDrain.Order;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The registry of workloads, each with its default parameters. */
public final class Workloads {
    /** Only the one asked for is made, so that a fork loads no other's code or trace. */
    private record Entry(String name, Supplier<Workload> factory) {}

    private static final List<Entry> REALISTIC = List.of(
            new Entry("keepalive", Keepalive::new),
            new Entry("request-timeout", RequestTimeout::new),
            new Entry("rpc", Rpc::new),
            new Entry("heartbeat", Heartbeat::new),
            new Entry("retry-backoff", RetryBackoff::new),
            new Entry("cache-ttl", CacheTtl::new),
            new Entry("burst", () -> new FillAndDrain(Order.BURST)),
            new Entry("hold", Hold::new),
            new Entry("nginx", TraceWorkload::nginx));

    private static final List<Entry> HOSTILE = List.of(
            new Entry("all-equal", () -> new FillAndDrain(Order.EQUAL)),
            new Entry("ascending", () -> new FillAndDrain(Order.ASCENDING)),
            new Entry("descending", () -> new FillAndDrain(Order.DESCENDING)),
            new Entry("late-poll", () -> new FillAndDrain(Order.LATE_POLL)),
            new Entry("clock-jump", () -> new FillAndDrain(Order.CLOCK_JUMP)),
            new Entry("far-cluster", () -> new FarCluster(Foreground.NEAR_TIMER)),
            new Entry("back-and-forth", () -> new FarCluster(Foreground.BACK_AND_FORTH)),
            new Entry("idle-poll", () -> new FarCluster(Foreground.IDLE)));

    private Workloads() {}

    /** The loads that programs really have. */
    public static List<String> realistic() {
        return REALISTIC.stream().map(Entry::name).toList();
    }

    /** Patterns made to find a structure's weak spot. No preset has them. */
    public static List<String> hostile() {
        return HOSTILE.stream().map(Entry::name).toList();
    }

    public static List<String> names() {
        return entries().map(Entry::name).toList();
    }

    public static Workload named(String name) {
        return entries()
                .filter(entry -> entry.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> BadInputException.unknown("workload", name, names()))
                .factory()
                .get();
    }

    private static Stream<Entry> entries() {
        return Stream.concat(REALISTIC.stream(), HOSTILE.stream());
    }
}
