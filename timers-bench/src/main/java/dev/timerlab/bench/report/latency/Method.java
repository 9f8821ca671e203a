package dev.timerlab.bench.report.latency;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.latency.result.LatencyPlan;
import dev.timerlab.bench.latency.result.LatencyPlan.Group;
import dev.timerlab.bench.latency.result.LatencyPlan.Load;
import dev.timerlab.bench.latency.result.LatencyRun.Info;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.RunInfo.Machine;
import java.util.List;

/** What the report says of how its figures were made. */
final class Method {
    static final List<String> LATENESS = List.of(
            "Every deadline is fixed in advance and lateness counts from it, so a stall shows in each timer that it"
                    + " delays. A timer that fires early counts as on time; only Kafka's may, by its rounding.",
            "Linux's default timer slack of 50 µs explains most of timerfd's lead over parking: the kernel may end a"
                    + " parked thread's wait that much late, and allows a timerfd no slack. A Selector's timeout is in"
                    + " whole milliseconds, and a wheel with a tick is doing an easier job.",
            "Process CPU includes the thread that makes the load, but on Linux not the JIT compilers. Timer CPU and timer wake-ups are those of the threads"
                    + " that the subject started. A wake-up is a voluntary context switch.");
    static final List<String> IDLE =
            List.of("The process's figures include the JVM's own threads and the measuring, which no timer can avoid.");
    static final List<String> RATE = List.of(
            "A pair is one schedule and one cancel. Cancelling a random timeout, the rpc shape, is the headline. The"
                    + " clock runs until the timer has applied every call, so a backlog counts, and callers wait while"
                    + " they are half a million pairs ahead of it. A window of seconds holds young collections, but may end"
                    + " before the old generation is collected.",
            "A subject that keeps its cancelled timeouts runs out of memory sooner or later. If the fork ends first, its"
                    + " rate is marked as not sustained and is not ranked.");
    static final List<String> ECHO = List.of("Requests go out over loopback at times fixed in advance, and a round trip"
            + " counts from that time. Each request moves two timers, and a quiet connection gets heartbeats. Server CPU"
            + " is that of the server's thread alone. System calls take most of it, so expect the queues to be close.");

    private Method() {}

    /** A contest's load in a sentence. */
    static String load(Contest contest) {
        Load load = contest.plan().load();
        return switch (contest.scenario().kind()) {
            case LATENESS -> Words.count(load.timersPerSecond()) + " timers a second; lower is better.";
            case IDLE -> "The threads that the subject started; lower is better.";
            case RPC, OLDEST, NEWEST ->
                Words.count(load.pending()) + " timeouts pending, backlog counted, G1; higher is better.";
            case ECHO ->
                Words.count(load.requestsPerSecond()) + " requests a second over " + Words.count(load.connections())
                        + " connections; lower is better.";
        };
    }

    static Section section(Info info) {
        LatencyPlan plan = info.plan();
        Machine machine = info.machine();
        List<String> paragraphs = List.of(
                "Each fork is a JVM with one subject, G1 and a fixed heap that is touched at the start. It has "
                        + plan.timeLimitSeconds() + " s. The forks of a scenario are interleaved, and those of a round"
                        + " get the same input. A rate's warm-up and window each go on to the next collection, for at most"
                        + " three times their length.",
                "A figure is the geometric mean of its forks, with a 95% Student-t interval; if a fork gave 0, it is the"
                        + " plain mean. Two subjects tie unless the interval of their ratio, taken round by round,"
                        + " excludes 1. With fewer than " + Contest.LEAST_FORKS
                        + " forks no winner is named. The highest"
                        + " percentiles rest on few samples, and show the machine's stalls as much as the timer's.",
                "Measured on " + machine.cpu() + ", " + Words.count(machine.cores(), "core") + ", " + machine.os()
                        + ", with JDK " + machine.jdk() + ", " + machine.jvm() + ", by timerlab " + info.toolVersion()
                        + " (build " + info.build() + "), with seed " + plan.seed() + " and the flags "
                        + String.join(" ", plan.jvmFlags()) + ".");
        Table subjects = new Table(
                "subjects",
                "Subjects",
                false,
                List.of("Subject", "What it is"),
                plan.subjects().stream()
                        .map(entrant ->
                                List.of(ScenarioSection.subject(entrant.name()), Value.text(entrant.description())))
                        .toList());
        Table groups = new Table(
                "plan",
                "Plan",
                true,
                List.of("Scenario", "Forks", "Warm-up, ms", "Window, ms", "Heap, MB"),
                plan.groups().stream().map(Method::row).toList());
        return new Section("method", "Method and machine", paragraphs, List.of(), List.of(subjects, groups));
    }

    private static List<Value> row(Group group) {
        return List.of(
                Value.text(group.scenario().label()),
                Value.count(group.forks()),
                Value.count(group.warmUpMillis()),
                Value.count(group.measureMillis()),
                Value.count(group.heapMegabytes()));
    }
}
