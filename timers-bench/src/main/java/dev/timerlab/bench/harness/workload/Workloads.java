package dev.timerlab.bench.harness.workload;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Parameter;
import dev.timerlab.bench.Settings;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.PluginClass;
import dev.timerlab.bench.harness.workload.FarCluster.Foreground;
import dev.timerlab.bench.harness.workload.FillAndDrain.Order;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registry of workloads. */
public final class Workloads {
    /** Workloads are created on demand, so that a timed JVM does not load the code or the trace of any other. */
    private record Entry(String name, Supplier<Workload> factory) {}

    private record Resolved(String name, List<Parameter> parameters, Workload workload) {}

    private static final List<Entry> REALISTIC = List.of(
            new Entry("keepalive", Keepalive::new),
            new Entry("request-timeout", RequestTimeout::new),
            new Entry("rpc", Rpc::new),
            new Entry("heartbeat", Heartbeat::new),
            new Entry("retry-backoff", RetryBackoff::new),
            new Entry("cache-ttl", CacheTtl::new),
            new Entry("burst", () -> new FillAndDrain(Order.BURST)),
            new Entry("hold", Hold::new),
            new Entry("nginx", TraceWorkload::nginx),
            new Entry("grpc", TraceWorkload::grpc),
            new Entry("netty-http", TraceWorkload::nettyHttp),
            new Entry("lettuce", TraceWorkload::lettuce));

    private static final List<Entry> HOSTILE = List.of(
            new Entry("all-equal", () -> new FillAndDrain(Order.EQUAL)),
            new Entry("ascending", () -> new FillAndDrain(Order.ASCENDING)),
            new Entry("descending", () -> new FillAndDrain(Order.DESCENDING)),
            new Entry("late-poll", () -> new FillAndDrain(Order.LATE_POLL)),
            new Entry("clock-jump", () -> new FillAndDrain(Order.CLOCK_JUMP)),
            new Entry("far-cluster", () -> new FarCluster(Foreground.NEAR_TIMER)),
            new Entry("back-and-forth", () -> new FarCluster(Foreground.BACK_AND_FORTH)),
            new Entry("idle-poll", () -> new FarCluster(Foreground.IDLE)),
            new Entry("clustered", () -> new Clustered(Duration.ofNanos(10_000))),
            new Entry("whole-seconds", () -> new Clustered(Duration.ZERO)),
            new Entry("moving-earlier", MovingEarlier::new),
            new Entry("rise-and-fall", RiseAndFall::new));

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

    /** Takes a plain name, or one with settings such as {@code hold[mean=1s]}. */
    public static Workload named(String name) {
        return resolve(name).workload();
    }

    /** As {@link #named(String)}, but a name that is not registered may be a class in the plugin. */
    public static Workload named(String name, @Nullable Plugin plugin) {
        return inPlugin(name, plugin).<Workload>map(PluggedWorkload::new).orElseGet(() -> named(name));
    }

    /** The plugin's workload of this name; empty if the name is registered, or there is no plugin. */
    public static Optional<PluginClass> inPlugin(String name, @Nullable Plugin plugin) {
        String base = Settings.split(name).base();
        if (plugin == null || names().stream().anyMatch(base::equalsIgnoreCase)) {
            return Optional.empty();
        }
        if (!plugin.hasClass(base)) {
            throw BadInputException.unknown(
                    "workload",
                    base,
                    Stream.concat(names().stream(), plugin.workloads().stream()).toList());
        }
        return Optional.of(plugin.workload(name));
    }

    /** Returns the canonical spelling of a name, with its settings checked and in order. */
    public static String spell(String name) {
        Variant variant = Settings.split(name);
        return variant.settings().isEmpty()
                ? entry(variant.base()).name()
                : resolve(name).name();
    }

    public static List<Parameter> parameters(String name) {
        return resolve(name).parameters();
    }

    private static Resolved resolve(String name) {
        Variant variant = Settings.split(name);
        Entry entry = entry(variant.base());
        Settings settings = new Settings(entry.name(), variant.settings());
        Workload workload = entry.factory().get().with(settings);
        return new Resolved(settings.name(), settings.parameters(), workload);
    }

    private static Entry entry(String base) {
        return entries()
                .filter(each -> each.name().equalsIgnoreCase(base))
                .findFirst()
                .orElseThrow(() -> BadInputException.unknown("workload", base, names()));
    }

    private static Stream<Entry> entries() {
        return Stream.concat(REALISTIC.stream(), HOSTILE.stream());
    }
}
