package dev.timerlab.bench.subject;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.result.Plan.Role;
import dev.timerlab.bench.result.Plan.SubjectInfo;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The registry of subjects. Every queue in {@link TimerQueues} is one. */
public final class Subjects {
    private static final Map<String, String> LIBRARY_DESCRIPTIONS = Map.of(
            "red-black-tree", "a balanced tree with its leftmost node cached",
            "binary-heap", "an indexed heap with two children a node",
            "four-ary-heap", "an indexed heap with four children a node",
            "skip-list", "a skip list with seeded levels",
            "hashed-wheel", "one wheel, any number of laps",
            "hierarchical-wheel", "cascading wheels with occupancy bitmaps",
            "radix-wheel", "the default: a radix tree of wheels behind a sorted front");

    private static final List<SubjectKind> OTHERS = List.of(
            kind("netty-heap", Role.PEER, "Netty's DefaultPriorityQueue, intrusive", load -> new NettyHeap()),
            kind("agrona-wheel", Role.PEER, "Agrona's DeadlineTimerWheel, tuned, with an id map", AgronaWheel::new),
            kind("jdk-treemap", Role.PEER, "java.util.TreeMap", load -> new JdkTreeMap()),
            kind("jdk-priority-queue", Role.PEER, "java.util.PriorityQueue", load -> new JdkPriorityQueue()),
            new SubjectKind(
                    new SubjectInfo("unsorted-list", Role.BASELINE, "a list that is scanned for the earliest timer"),
                    1_000,
                    load -> new UnsortedList()),
            kind("no-op", Role.HARNESS, "keeps no timers: the harness's own cost", load -> new NoOp()));

    private Subjects() {}

    public static List<SubjectKind> all() {
        return Stream.concat(TimerQueues.names().stream().map(Subjects::library), OTHERS.stream())
                .toList();
    }

    public static List<String> names() {
        return all().stream().map(SubjectKind::name).toList();
    }

    public static SubjectKind named(String name) {
        return all().stream()
                .filter(kind -> kind.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> BadInputException.unknown("queue", name, names()));
    }

    private static SubjectKind library(String name) {
        String description = LIBRARY_DESCRIPTIONS.getOrDefault(name, "a queue of the library");
        return kind(name, Role.LIBRARY, description, load -> new QueueSubject(TimerQueues.create(name)));
    }

    private static SubjectKind kind(String name, Role role, String description, Function<Load, Subject> factory) {
        return new SubjectKind(new SubjectInfo(name, role, description), Integer.MAX_VALUE, factory);
    }
}
