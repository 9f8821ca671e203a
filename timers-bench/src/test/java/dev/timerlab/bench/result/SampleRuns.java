package dev.timerlab.bench.result;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.RunInfo.Machine;
import dev.timerlab.bench.result.WorkloadProfile.DelayBucket;
import dev.timerlab.bench.result.WorkloadProfile.LivePoint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Made-up runs of every shape. */
public final class SampleRuns {
    /** A name that is markup, a formula and a path all at once. */
    public static final String AWKWARD = "=1+1 <img src=x> & \"a,b\" | *c* [d](e) ../\\Größe\nend";

    private static final List<String> SUBJECTS = List.of(
            "red-black-tree",
            "binary-heap",
            "four-ary-heap",
            "skip-list",
            "hashed-wheel",
            "hierarchical-wheel",
            "radix-wheel",
            "netty-heap",
            "agrona-wheel",
            "jdk-treemap",
            "jdk-priority-queue",
            "unsorted-list",
            "no-op");
    private static final List<String> WORKLOADS = List.of(
            "keepalive",
            "request-timeout",
            "hold",
            "nginx",
            "heartbeat",
            "retry-backoff",
            "cache-ttl",
            "burst",
            "orders");
    private static final Comparison HOLD = new Comparison("hold", 1000, "g1");

    private SampleRuns() {}

    /** A cell of {@code hold} at 1,000 timers that is ok. */
    public static CellResult timed(String queue, long resolutionNs, Double... forks) {
        return ok(new Cell(queue, HOLD), List.of(forks), passes(resolutionNs, 0, 0, 0, 0, 0, 0, 0));
    }

    /** A matrix cell that is ok, with these ns per operation. */
    public static CellResult ok(Cell cell, List<Double> forks, Passes passes) {
        CellResult result = pending(cell).withPasses(passes);
        for (double fork : forks) {
            result = result.withFork(fork(fork), forks.size());
        }
        return result;
    }

    public static CellResult pending(Cell cell) {
        return CellResult.pending(cell, Metric.NS_PER_OP);
    }

    public static Fork fork(double nsPerOp) {
        return new Fork(Map.of(Metric.NS_PER_OP, nsPerOp), List.of(0.9 * nsPerOp, 1.1 * nsPerOp));
    }

    /** Stores a run that has no entries for {@code jmh.json}. */
    public static Path store(Run run, Path dir) {
        new RunFolder(dir).write(run, new JmhResults());
        return dir;
    }

    private static Passes passes(
            long resolution,
            double allocated,
            double retained,
            long maxTurn,
            long p999Turn,
            double meanLateness,
            long maxLateness,
            double emptyWakeups) {
        return new Passes(Map.of(
                Metric.RESOLUTION_NS,
                (double) resolution,
                Metric.ALLOC_BYTES_PER_OP,
                allocated,
                Metric.RETAINED_BYTES_PER_TIMER,
                retained,
                Metric.MAX_TURN_NS,
                (double) maxTurn,
                Metric.P999_TURN_NS,
                (double) p999Turn,
                Metric.MEAN_LATENESS_NS,
                meanLateness,
                Metric.MAX_LATENESS_NS,
                (double) maxLateness,
                Metric.EMPTY_WAKEUPS_PER_OP,
                emptyWakeups));
    }

    public static CellResult ended(String queue, Status status, String detail) {
        return pending(new Cell(queue, HOLD)).endedAs(status, detail);
    }

    public static Run of(int forks, CellResult... cells) {
        return run("custom", forks, List.of(cells));
    }

    public static Run oneCell() {
        return of(3, timed("radix-wheel", 1, 20.0, 21.0, 22.0));
    }

    public static Run smoke() {
        return run(
                "smoke",
                1,
                grid(
                        List.of("binary-heap", "radix-wheel", "netty-heap"),
                        WORKLOADS.subList(0, 2),
                        List.of(1000),
                        List.of("g1"),
                        1));
    }

    public static Run quick() {
        return run(
                "quick",
                3,
                grid(SUBJECTS.subList(0, 9), WORKLOADS.subList(0, 4), List.of(1000, 100_000), List.of("g1"), 3).stream()
                        .filter(result -> !result.cell().comparison().equals(new Comparison("nginx", 100_000, "g1")))
                        .toList());
    }

    public static Run full() {
        return run(
                "full",
                3,
                grid(SUBJECTS, WORKLOADS, List.of(100, 1000, 10_000, 100_000, 1_000_000), List.of("g1"), 3).stream()
                        .filter(result -> result.cell().comparison().size() < 1_000_000
                                || SUBJECTS.indexOf(result.cell().queue()) < 9)
                        .map(SampleRuns::withHoles)
                        .toList());
    }

    /** As large as a study gets: 14 subjects, 13 workloads, 4 sizes and 3 collectors, with 4 forks of 30 slices each. */
    public static Run study() {
        List<String> subjects =
                Stream.concat(SUBJECTS.stream(), Stream.of("caffeine-wheel")).toList();
        List<String> workloads = Stream.concat(WORKLOADS.stream(), Stream.of("rpc", "netty", "kafka", "twitter"))
                .toList();
        List<CellResult> cells =
                grid(subjects, workloads, List.of(1000, 10_000, 100_000, 1_000_000), List.of("g1", "parallel", "z"), 4);
        Random random = new Random(2);
        return edited(
                run("full", 4, cells),
                cell -> cell.withForks(cell.values().stream()
                        .map(ns -> new Fork(
                                Map.of(Metric.NS_PER_OP, ns),
                                random.doubles(30, 0.7, 1.3)
                                        .mapToObj(share -> Math.rint(10 * share * ns) / 10)
                                        .toList()))
                        .toList()));
    }

    /** The same cell in another comparison. */
    public static CellResult moved(CellResult cell, String workload, int size, String gc) {
        return new CellResult(
                new Cell(cell.name(), new Comparison(workload, size, gc)),
                cell.headline(),
                cell.status(),
                cell.detail(),
                cell.forks(),
                cell.passes(),
                cell.stated(),
                cell.profile());
    }

    public static Run collectors() {
        return run(
                "custom",
                2,
                grid(
                        List.of("radix-wheel", "netty-heap", "no-op"),
                        List.of("hold"),
                        List.of(1000, 10_000_000),
                        List.of("g1", "parallel", "z"),
                        2));
    }

    /** Ticks against slots, a plugin, and a workload at three timeouts. */
    public static Run sweeps() {
        List<String> queues =
                new ArrayList<>(List.of("com.example.timers.VeryLongCalendarQueue", "radix-wheel", "netty-heap"));
        for (String tick : List.of("1ms", "100us", "10ms")) {
            queues.add("hashed-wheel[tick=" + tick + " slots=512]");
            queues.add("hashed-wheel[tick=" + tick + " slots=4096]");
        }
        List<String> workloads =
                List.of("request-timeout[timeout=5s]", "request-timeout[timeout=200ms]", "request-timeout[timeout=1m]");
        return run("custom", 3, grid(queues, workloads, List.of(1000), List.of("g1"), 3));
    }

    /** The part of a run that one shard would make, on a processor of its own. */
    public static Run shard(Run whole, int index, int count) {
        RunInfo info = whole.info();
        Plan plan =
                info.plan().shard(index, count, group -> info.plan().groups().indexOf(group) % count == index - 1);
        Machine machine =
                new Machine("17.0.15", "OpenJDK 64-Bit Server VM", "Linux 6.1 amd64", "CPU " + index, 2, 1L << 33);
        return new Run(
                new RunInfo(
                        info.kind(),
                        info.formatVersion(),
                        info.toolVersion(),
                        info.build(),
                        info.started(),
                        machine,
                        plan,
                        List.of()),
                whole.cells().stream()
                        .filter(result -> plan.cells().contains(result.cell()))
                        .toList(),
                whole.profiles());
    }

    /** The same run with some of its results changed. */
    public static Run edited(Run run, UnaryOperator<CellResult> change) {
        return new Run(run.info(), run.cells().stream().map(change).toList(), run.profiles());
    }

    /** What scaling the three time columns of a row gives. */
    public static CellResult scaled(CellResult result, double factor) {
        Estimate cost = result.cost();
        return new CellResult(
                result.cell(),
                result.headline(),
                result.status(),
                "",
                result.forks(),
                result.passes(),
                new Estimate(factor * cost.value(), factor * cost.low(), factor * cost.high(), cost.hasInterval()),
                result.profile());
    }

    public static Run nothingFinished() {
        Run quick = quick();
        return new Run(
                quick.info(),
                quick.info().plan().cells().stream().map(SampleRuns::pending).toList(),
                List.of());
    }

    /** Every status, and a user's text wherever there can be some. */
    public static Run awkward() {
        List<CellResult> cells = new ArrayList<>(grid(
                List.of(
                        "com.example.timers.VeryLongCalendarQueue",
                        "radix-wheel",
                        "hashed-wheel",
                        "netty-heap",
                        "skip-list",
                        "unsorted-list"),
                List.of(AWKWARD),
                List.of(1000),
                List.of("g1"),
                3));
        cells.set(2, cells.get(2).endedAs(Status.FAILED, "@" + AWKWARD));
        cells.set(3, cells.get(3).endedAs(Status.TIMEOUT, "'over' 60 s "));
        cells.set(4, cells.get(4).endedAs(Status.OUT_OF_MEMORY, ""));
        cells.set(5, pending(cells.get(5).cell()).endedAs(Status.SKIPPED, "too large"));
        cells.add(ended("radix-wheel", Status.PENDING, "").withFork(fork(0.1 + 0.2), 3));
        return run("custom", 3, cells);
    }

    private static CellResult withHoles(CellResult result) {
        Comparison comparison = result.cell().comparison();
        String queue = result.cell().queue();
        if (queue.equals("unsorted-list") && comparison.size() > 1000) {
            return result.endedAs(Status.SKIPPED, "for small sizes only");
        }
        if (queue.equals("jdk-priority-queue") && comparison.size() > 10_000) {
            return result.endedAs(Status.TIMEOUT, "over 60 s");
        }
        boolean exhausted =
                queue.equals("agrona-wheel") && comparison.workload().equals("burst") && comparison.size() > 10_000;
        return exhausted ? result.endedAs(Status.OUT_OF_MEMORY, "Java heap space") : result;
    }

    private static List<CellResult> grid(
            List<String> queues, List<String> workloads, List<Integer> sizes, List<String> collectors, int forks) {
        Random random = new Random(1);
        List<CellResult> cells = new ArrayList<>();
        for (String gc : collectors) {
            for (String workload : workloads) {
                for (int size : sizes) {
                    queues.forEach(queue ->
                            cells.add(measured(new Cell(queue, new Comparison(workload, size, gc)), forks, random)));
                }
            }
        }
        return cells;
    }

    private static CellResult measured(Cell cell, int forks, Random random) {
        String queue = cell.queue();
        double size = cell.comparison().size();
        boolean wheel = queue.contains("wheel");
        long tick = queue.contains("=100us") ? 1 << 16 : queue.contains("=10ms") ? 1 << 23 : 1 << 20;
        long resolution = wheel && !queue.equals("radix-wheel") ? tick : 1;
        double typical = switch (queue) {
            case "no-op" -> 6;
            case "radix-wheel" -> 13 * Math.pow(size, 0.08);
            case "unsorted-list", "jdk-priority-queue" -> 30 + size / 3;
            default -> (14 + 2 * queue.length() % 17) * Math.pow(size, wheel ? 0.1 : 0.22);
        };
        double cost = typical * (0.8 + 0.4 * random.nextDouble());
        double noise = 0.03 + 0.27 * random.nextDouble();
        List<Double> times = random.doubles(forks)
                .mapToObj(draw -> cost * (1 + noise * draw))
                .toList();
        Passes passes = passes(
                resolution,
                queue.startsWith("jdk") ? 64 : 0,
                queue.equals("no-op") ? 0 : 30 + 60 * random.nextDouble(),
                (long) (cost * 1e4 * (1 + 20 * random.nextDouble())),
                (long) (cost * 30),
                (resolution - 1) * (0.4 + 0.2 * random.nextDouble()),
                resolution - 1,
                wheel ? random.nextDouble() / 10 : 0);
        return ok(cell, times, passes);
    }

    private static Run run(String preset, int forks, List<CellResult> cells) {
        Map<Comparison, List<String>> queues = new LinkedHashMap<>();
        cells.forEach(result -> queues.computeIfAbsent(result.cell().comparison(), any -> new ArrayList<>())
                .add(result.cell().queue()));
        Plan plan = new Plan(
                preset,
                Plan.Method.TURNS,
                42,
                cells.stream()
                        .map(result -> result.cell().queue())
                        .distinct()
                        .map(name -> new SubjectInfo(name, role(name), "a made-up " + name))
                        .toList(),
                queues.keySet().stream()
                        .map(Comparison::workload)
                        .distinct()
                        .map(name -> new WorkloadInfo(
                                name, "idle timeouts", "A 30 s timeout is pushed back every 5 s.", "a reschedule"))
                        .toList(),
                queues.entrySet().stream()
                        .map(group -> new Group(
                                group.getKey(),
                                group.getValue(),
                                List.of("-Xmx1g"),
                                60,
                                Timing.fixed(forks, 500, 1000)))
                        .toList(),
                Plan.Shard.WHOLE);
        Machine machine =
                new Machine("17.0.15", "OpenJDK 64-Bit Server VM", "Linux 6.1 amd64", "Example CPU", 2, 1L << 33);
        return new Run(
                new RunInfo(
                        RunKind.MATRIX,
                        RunInfo.FORMAT_VERSION,
                        "0.1.0",
                        "0123abcd",
                        "2026-01-02T03:04:05Z",
                        machine,
                        plan,
                        List.of()),
                cells,
                queues.keySet().stream().map(SampleRuns::profile).distinct().toList());
    }

    private static Role role(String name) {
        return switch (name) {
            case "netty-heap", "agrona-wheel", "caffeine-wheel", "jdk-treemap", "jdk-priority-queue" -> Role.PEER;
            case "unsorted-list" -> Role.BASELINE;
            case "no-op" -> Role.HARNESS;
            default -> name.startsWith("com.") ? Role.PLUGIN : Role.LIBRARY;
        };
    }

    private static WorkloadProfile profile(Comparison comparison) {
        int size = comparison.size();
        int buckets = comparison.workload().equals("keepalive") ? 1 : 14;
        return new WorkloadProfile(
                comparison.workload(),
                size,
                size,
                6L * size,
                size / 2,
                size / 3,
                IntStream.range(0, buckets)
                        .mapToObj(i -> new DelayBucket((long) Math.pow(10, 8 + i / 4.0), 1 + i * (14L - i)))
                        .toList(),
                IntStream.range(0, 8)
                        .mapToObj(i -> new LivePoint(i * 5_000_000_000L, size - i % 3 * size / 20))
                        .toList());
    }
}
