package dev.timerlab.bench.plan;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.Workloads;
import dev.timerlab.bench.result.Timing;
import java.util.List;
import java.util.stream.Stream;

/**
 * A plan that fits a budget of time on two cores.
 *
 * @param blocks each is every queue on every workload at every size
 */
public record Preset(String name, String description, Timing timing, List<Block> blocks) {
    public static final String DEFAULT = "quick";

    /** Its tick rounds down to 2^20 ns, which is that of the other wheels. */
    private static final String DEFAULT_WITH_TICK = Subjects.DEFAULT + "[tick=2ms]";

    public record Block(List<String> queues, List<String> workloads, List<Integer> sizes) {}

    public static List<Preset> all() {
        List<String> quick = Stream.concat(
                        TimerQueues.names().stream(),
                        Stream.of(
                                DEFAULT_WITH_TICK,
                                "netty-heap",
                                "fastutil-heap",
                                "agrona-wheel",
                                "caffeine-wheel",
                                "fifo-list",
                                "no-op"))
                .toList();
        List<String> all = Stream.concat(Subjects.names().stream(), Stream.of(DEFAULT_WITH_TICK))
                .toList();
        List<String> main = List.of("keepalive", "request-timeout", "rpc", "hold");
        // A PriorityQueue searches all its timers for each cancel or move, and hold has neither.
        List<String> large = all.stream()
                .filter(name -> !List.of("jdk-priority-queue", "unsorted-list").contains(name))
                .toList();
        Timing timing = new Timing(3, 64, 100, 100, Timing.DEFAULT_MARGIN);
        return List.of(
                new Preset(
                        "smoke",
                        "under a minute: shows that everything runs, and names no winner",
                        Timing.fixed(1, 200, 200),
                        List.of(new Block(
                                List.of("radix-wheel", "netty-heap", "agrona-wheel"),
                                List.of("keepalive", "hold", "nginx"),
                                List.of(1_000)))),
                new Preset(
                        DEFAULT,
                        "about 6 minutes: the seven queues, four peers, fifo-list and no-op, at 1,000 and 100,000 timers",
                        timing,
                        List.of(
                                new Block(quick, main, List.of(1_000, 100_000)),
                                new Block(quick, List.of("nginx"), List.of(1_000)))),
                new Preset(
                        "full",
                        "hours: every subject and workload up to 100,000 timers, and the main workloads at a million",
                        timing,
                        List.of(
                                new Block(all, Workloads.realistic(), List.of(100, 1_000, 10_000, 100_000)),
                                new Block(large, main, List.of(1_000_000)),
                                new Block(List.of("jdk-priority-queue"), List.of("hold"), List.of(1_000_000)))));
    }

    public static Preset named(String name) {
        return all().stream()
                .filter(preset -> preset.name.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> BadInputException.unknown(
                        "preset", name, all().stream().map(Preset::name).toList()));
    }
}
