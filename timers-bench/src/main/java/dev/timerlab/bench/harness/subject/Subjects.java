package dev.timerlab.bench.harness.subject;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.Settings;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.Variant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registry of subjects. Every queue in {@link TimerQueues} is one. */
public final class Subjects {
    /** The queue that {@link TimerQueues#create()} gives. */
    public static final String DEFAULT = "radix-wheel";

    private static final int ANY_SIZE = Integer.MAX_VALUE;

    private static final Map<String, String> LIBRARY_DESCRIPTIONS = Map.of(
            "red-black-tree", "a balanced tree with its leftmost node cached",
            "binary-heap", "an indexed heap with two children a node",
            "four-ary-heap", "an indexed heap with four children a node",
            "skip-list", "a skip list with seeded levels",
            "hashed-wheel", "one wheel, any number of laps",
            "hierarchical-wheel", "cascading wheels with occupancy bitmaps",
            "radix-wheel", "the default: a radix tree of wheels behind a sorted front");

    private static final List<Entry> OTHERS = List.of(
            plain("netty-heap", Role.PEER, "Netty's DefaultPriorityQueue, intrusive", NettyHeap::new),
            new Entry(
                    "agrona-wheel",
                    Role.PEER,
                    "Agrona's DeadlineTimerWheel, tuned, with an id map",
                    ANY_SIZE,
                    AgronaWheel::with),
            plain("jdk-treemap", Role.PEER, "java.util.TreeMap", JdkTreeMap::new),
            plain("jdk-priority-queue", Role.PEER, "java.util.PriorityQueue", JdkPriorityQueue::new),
            new Entry(
                    "unsorted-list",
                    Role.BASELINE,
                    "a list that is scanned for the earliest timer",
                    1_000,
                    settings -> load -> new UnsortedList()),
            plain("no-op", Role.HARNESS, "keeps no timers: the harness's own cost", NoOp::new));

    private record Entry(
            String name,
            Role role,
            String description,
            int maxSize,
            Function<Settings, Function<Load, Subject>> factory) {
        SubjectKind with(Map<String, String> values) {
            Settings settings = new Settings(name, values);
            Function<Load, Subject> set = factory.apply(settings);
            return new SubjectKind(
                    new SubjectInfo(settings.name(), role, description), maxSize, settings.parameters(), set);
        }
    }

    private Subjects() {}

    /** Each at its default settings. */
    public static List<SubjectKind> all() {
        return entries().map(entry -> entry.with(Map.of())).toList();
    }

    public static List<String> names() {
        return entries().map(Entry::name).toList();
    }

    /** Takes a plain name, or one with settings such as {@code hashed-wheel[tick=1ms]}. */
    public static SubjectKind named(String name) {
        return named(name, null);
    }

    /** As {@link #named(String)}, but a name that is not registered may be a class in the plugin. */
    public static SubjectKind named(String name, @Nullable Plugin plugin) {
        Variant variant = Settings.split(name);
        return entries()
                .filter(entry -> entry.name().equalsIgnoreCase(variant.base()))
                .findFirst()
                .or(() -> Optional.ofNullable(plugin).map(jar -> plugged(jar, variant.base())))
                .orElseThrow(() -> BadInputException.unknown("queue", variant.base(), names()))
                .with(variant.settings());
    }

    private static Stream<Entry> entries() {
        return Stream.concat(TimerQueues.names().stream().map(Subjects::library), OTHERS.stream());
    }

    private static Entry library(String name) {
        String description = LIBRARY_DESCRIPTIONS.getOrDefault(name, "a queue of the library");
        return new Entry(name, Role.LIBRARY, description, ANY_SIZE, settings -> {
            LibraryQueue queue = LibraryQueue.of(name, settings);
            return load -> new QueueSubject(queue.create());
        });
    }

    /** The digest makes a plan with a changed jar a different plan. */
    private static Entry plugged(Plugin plugin, String name) {
        String className = plugin.queueClass(name).getName();
        String description = "from " + plugin.jar().getFileName() + " (SHA-256 "
                + plugin.digest().substring(0, 16) + ")";
        return plain(className, Role.PLUGIN, description, () -> new QueueSubject(plugin.create(className)));
    }

    private static Entry plain(String name, Role role, String description, Supplier<Subject> factory) {
        return new Entry(name, role, description, ANY_SIZE, settings -> load -> factory.get());
    }
}
