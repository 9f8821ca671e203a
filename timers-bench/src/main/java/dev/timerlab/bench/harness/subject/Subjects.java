package dev.timerlab.bench.harness.subject;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.Settings;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.result.Headlines;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registry of subjects. Every queue in {@link TimerQueues} is one. */
public final class Subjects {
    /** The queue that {@link TimerQueues#create()} gives. */
    public static final String DEFAULT = Headlines.DEFAULT_QUEUE;

    private static final int ANY_SIZE = Integer.MAX_VALUE;
    static final int DIGEST_DIGITS = 16;
    private static final String BUILD_LABEL = "build";

    private static final Map<String, String> LIBRARY_DESCRIPTIONS = Map.of(
            "red-black-tree", "a balanced tree with its leftmost node cached",
            "binary-heap", "an indexed heap with two children per node",
            "four-ary-heap", "an indexed heap with four children per node",
            "skip-list", "a skip list with seeded levels",
            "hashed-wheel", "one wheel, any number of laps",
            "hierarchical-wheel", "cascading wheels with occupancy bitmaps",
            "radix-wheel", "the default: a radix tree of wheels behind a sorted front");

    private static final List<Entry> OTHERS = List.of(
            plain("netty-heap", Role.PEER, "Netty's DefaultPriorityQueue, intrusive", NettyHeap::new),
            new Entry(
                    "fastutil-heap",
                    Role.PEER,
                    "fastutil's LongHeapIndirectPriorityQueue, which holds no references",
                    ANY_SIZE,
                    settings -> FastutilHeap::new),
            plain(
                    "caffeine-wheel",
                    Role.PEER,
                    "Caffeine's TimerWheel, rescaled from a tick of 1 s to 1 ms",
                    CaffeineWheel::new),
            new Entry("kafka-wheel", Role.PEER, "Kafka's TimingWheel, without its threads", ANY_SIZE, KafkaWheel::with),
            new Entry(
                    "agrona-wheel",
                    Role.PEER,
                    "Agrona's DeadlineTimerWheel, tuned, with a primitive map from ids to owners",
                    ANY_SIZE,
                    AgronaWheel::with),
            plain("jdk-treemap", Role.PEER, "java.util.TreeMap", JdkTreeMap::new),
            plain("jdk-priority-queue", Role.PEER, "java.util.PriorityQueue", JdkPriorityQueue::new),
            plain(
                    "fifo-list",
                    Role.BASELINE,
                    "a list in order of deadline, with a heap for timers that belong far from its tail",
                    FifoList::new),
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

    /** Returns every subject, at its default settings. */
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
        return entry(variant.base())
                .map(entry -> entry.with(variant.settings()))
                .or(() -> Optional.ofNullable(plugin).map(jar -> fromPlugin(jar.queue(name))))
                .orElseThrow(() -> BadInputException.unknown("queue", variant.base(), names()));
    }

    /** Whether a name without settings is in the registry. */
    public static boolean isRegistered(String base) {
        return entry(base).isPresent();
    }

    /**
     * Returns one of the library's queues, loaded from another build of the library so that two builds can be raced.
     *
     * @param name such as {@code hashed-wheel[tick=1ms build=after]}, where {@code build} is only a label
     * @param build a timers-core jar, a timerlab.jar or a folder of classes
     * @throws BadInputException if the path is not such a build, or the build has no such queue
     */
    public static SubjectKind fromBuild(String name, Path build) {
        Variant variant = Settings.split(name);
        LibraryBuild library = LibraryBuild.open(build);
        List<String> names = library.names();
        String base = names.stream()
                .filter(variant.base()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new BadInputException("the build " + build + " has no queue '" + variant.base()
                        + "'; choose from " + String.join(", ", names)));
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(variant.settings());
        String label = values.remove(BUILD_LABEL);
        Settings settings = new Settings(base, values);
        LibraryQueue queue = LibraryQueue.of(base, settings);
        Map<String, String> spelled =
                new LinkedHashMap<>(Variant.parse(settings.name()).settings());
        if (label != null) {
            spelled.put(BUILD_LABEL, label);
        }
        String description = describe(base) + " (build " + library.digest().substring(0, DIGEST_DIGITS) + ")";
        SubjectInfo info = new SubjectInfo(new Variant(base, spelled).name(), Role.LIBRARY, description);
        // With nothing set, a wheel has the defaults of its own build, which may differ from the tool's.
        return new SubjectKind(
                info,
                ANY_SIZE,
                settings.parameters(),
                load -> new QueueSubject(values.isEmpty() ? library.create(base) : queue.createFrom(library)));
    }

    private static String describe(String libraryQueue) {
        return LIBRARY_DESCRIPTIONS.getOrDefault(libraryQueue, "a queue of the library");
    }

    private static Optional<Entry> entry(String base) {
        return entries().filter(entry -> entry.name().equalsIgnoreCase(base)).findFirst();
    }

    private static Stream<Entry> entries() {
        return Stream.concat(TimerQueues.names().stream().map(Subjects::library), OTHERS.stream());
    }

    private static Entry library(String name) {
        return new Entry(name, Role.LIBRARY, describe(name), ANY_SIZE, settings -> {
            LibraryQueue queue = LibraryQueue.of(name, settings);
            return load -> new QueueSubject(queue.create());
        });
    }

    private static SubjectKind fromPlugin(PluginClass queue) {
        SubjectInfo info = new SubjectInfo(queue.name(), Role.PLUGIN, queue.origin());
        return new SubjectKind(info, ANY_SIZE, load -> new QueueSubject(queue.createQueue()));
    }

    private static Entry plain(String name, Role role, String description, Supplier<Subject> factory) {
        return new Entry(name, role, description, ANY_SIZE, settings -> load -> factory.get());
    }
}
