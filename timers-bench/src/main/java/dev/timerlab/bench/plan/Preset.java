package dev.timerlab.bench.plan;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.Workloads;
import java.util.List;
import java.util.stream.Stream;

/**
 * A plan that fits a budget of time on two cores.
 *
 * @param blocks each is every queue on every workload at every size
 */
public record Preset(
        String name, String description, int forks, int warmupMillis, int measureMillis, List<Block> blocks) {
    public static final String DEFAULT = "quick";

    public record Block(List<String> queues, List<String> workloads, List<Integer> sizes) {}

    public static List<Preset> all() {
        List<String> contenders = Stream.concat(TimerQueues.names().stream(), Stream.of("netty-heap", "agrona-wheel"))
                .toList();
        List<String> core = List.of("keepalive", "request-timeout", "hold");
        return List.of(
                new Preset(
                        "smoke",
                        "under a minute: shows that everything runs, and names no winner",
                        1,
                        200,
                        200,
                        List.of(new Block(
                                List.of("radix-wheel", "netty-heap", "agrona-wheel"),
                                List.of("keepalive", "hold", "nginx"),
                                List.of(1_000)))),
                new Preset(
                        DEFAULT,
                        "ten minutes: the seven queues, Netty and Agrona, at 1,000 and 100,000 timers",
                        3,
                        600,
                        500,
                        List.of(
                                new Block(contenders, core, List.of(1_000, 100_000)),
                                new Block(contenders, List.of("nginx"), List.of(1_000)))),
                new Preset(
                        "full",
                        "two hours: every subject and workload up to 100,000 timers, and the main ones at a million",
                        3,
                        600,
                        500,
                        List.of(
                                new Block(
                                        Subjects.names(), Workloads.realistic(), List.of(100, 1_000, 10_000, 100_000)),
                                new Block(contenders, core, List.of(1_000_000)))));
    }

    public static Preset named(String name) {
        return all().stream()
                .filter(preset -> preset.name.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> BadInputException.unknown(
                        "preset", name, all().stream().map(Preset::name).toList()));
    }
}
