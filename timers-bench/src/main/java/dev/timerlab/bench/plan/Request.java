package dev.timerlab.bench.plan;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Collector;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.workload.WorkloadSource;
import dev.timerlab.bench.result.Timing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A preset, and what is wanted otherwise. Each method is the option of {@code timerlab bench} with the same name, and
 * returns this request. A wrong value is a {@link BadInputException}, here or when the request is planned.
 */
public final class Request {
    static final int MAX_FORKS = 100;
    private static final int MAX_SECONDS = 86_400;

    final Preset preset;
    final ParameterGrid grid = new ParameterGrid();
    final List<String> queues = new ArrayList<>();
    final List<String> workloads = new ArrayList<>();
    final List<WorkloadSource> traces = new ArrayList<>();
    final List<Integer> sizes = new ArrayList<>();
    final List<Collector> collectors = new ArrayList<>();

    final Map<String, Path> builds = new LinkedHashMap<>();
    long seed = 1;
    Sharding sharding = Sharding.WHOLE;

    @Nullable
    Plugin plugin;

    @Nullable
    Long heapMegabytes;

    @Nullable
    Integer timeLimitSeconds;

    private int forks;
    private int extraForks;
    private double margin;
    private boolean profiled;

    private Request(Preset preset) {
        this.preset = preset;
        forks = preset.timing().forks();
        extraForks = preset.timing().extraForks();
        margin = preset.timing().margin();
    }

    /** Starts from {@code smoke}, {@code quick} or {@code full}. */
    public static Request preset(String name) {
        return new Request(Preset.named(name));
    }

    /** Subjects in place of the preset's, such as {@code netty-heap} or {@code hashed-wheel[tick=1ms]}. */
    public Request queues(String... names) {
        Stream.of(names).map(String::strip).forEach(queues::add);
        return this;
    }

    /** Workloads in place of the preset's, such as {@code rpc} or {@code hold[distribution=uniform]}. */
    public Request workloads(String... names) {
        Stream.of(names).map(String::strip).forEach(workloads::add);
        return this;
    }

    /** Numbers of live timers in place of the preset's. */
    public Request sizes(int... timers) {
        IntStream.of(timers).forEach(size -> sizes.add(within("--size", size, Sizes.MAX)));
        return this;
    }

    /** Collectors in place of G1. */
    public Request gc(String... names) {
        Stream.of(names).map(String::strip).map(Collector::named).forEach(collectors::add);
        return this;
    }

    /** Sets or sweeps a parameter: {@code timeout=5s}, {@code tick=100us,1ms} or {@code hashed-wheel.slots=256}. */
    public Request set(String assignment) {
        grid.add(assignment);
        return this;
    }

    /** A trace in place of the preset's workloads. A null format is told from the file. */
    public Request trace(Path file, @Nullable String format) {

        return trace(WorkloadSource.trace(file, format));
    }

    /** A trace under a name of the caller's choice. */
    public Request trace(WorkloadSource source) {
        traces.add(source);
        return this;
    }

    /**
     * A jar whose classes {@link #queues} and {@link #workloads} may name. If no queue is named, all of the jar's join the
     * preset's, and so do its workloads if no workload or trace is given.
     */
    public Request plugin(Path jar) {
        plugin = Plugin.open(jar);
        return this;
    }

    /** Keeps only part {@code index}, counted from 1, of a plan that is split in {@code count}. */
    public Request shard(int index, int count) {
        sharding = new Sharding(index, count);
        return this;
    }

    /** Gives each cell exactly this many timed JVMs, in place of the preset's number and its extra ones. */
    public Request forks(int count) {
        forks = within("--forks", count, MAX_FORKS);
        extraForks = 0;
        return this;
    }

    /**
     * Races two builds of the library: each of its queues is entered twice, as {@code NAME[build=before]} and
     * {@code NAME[build=after]}. A build is a jar or a folder of classes.
     *
     * @param margin the share by which the two may differ and still be equivalent
     */
    public Request race(Path before, Path after, double margin) {
        builds.put("before", before);
        builds.put("after", after);
        this.margin = margin;
        return this;
    }

    /** What the workloads' random numbers derive from. */
    public Request seed(long value) {
        seed = value;
        return this;
    }

    /** Each JVM's heap, which otherwise follows the size. */
    public Request heap(long megabytes) {
        heapMegabytes = megabytes;
        return this;
    }

    /** Each JVM's time, which otherwise follows the size. */
    public Request timeLimit(int seconds) {
        timeLimitSeconds = within("--time-limit", seconds, MAX_SECONDS);
        return this;
    }

    /** Gives each cell one more fork, which is not timed but runs under Flight Recorder. */
    public Request profile() {
        profiled = true;
        return this;
    }

    Timing timing() {
        return new Timing(
                forks,
                extraForks,
                preset.timing().warmupMillis(),
                preset.timing().measureMillis(),
                margin,
                profiled);
    }

    static int within(String option, int value, int max) {
        if (value < 1 || value > max) {
            throw new BadInputException(option + " must be from 1 to " + max + ", not " + value);
        }
        return value;
    }
}
