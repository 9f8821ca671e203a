package dev.timerlab.bench.plan;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Collector;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.harness.realtime.TimerServices;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A preset, and the axes that replace its own. An empty list or a null leaves that axis to the preset.
 *
 * @param scenarios each a scenario's label, the first word of some, or {@code rate} for all that measure one
 * @param seconds how long each fork measures
 */
public record LatencyRequest(
        LatencyPreset preset,
        List<String> subjects,
        List<String> scenarios,
        @Nullable Integer forks,
        @Nullable Integer seconds,
        Sharding sharding) {
    /** How hard every plan pushes. */
    public static final Scenario.Load LOAD = new Scenario.Load(1_000, 1_000_000, 1_000, 10_000);

    private static final int SMALL_HEAP_MEGABYTES = 128;
    private static final int LARGE_HEAP_MEGABYTES = 512;

    /** A rate's window can take three times this, and its timeouts should not expire. */
    private static final int MOST_SECONDS = 8;

    private static final long SEED = 1;
    private static final int TIME_LIMIT_SECONDS = 60;

    /** The flags of every JVM that measures in real time, apart from those of its heap. */
    public static final List<String> JVM_FLAGS = List.of(
            // The JVM's own threads all start with it, so that every later one is the subject's.
            "-XX:-UseDynamicNumberOfGCThreads",
            "-XX:-UseDynamicNumberOfCompilerThreads",
            // Netty's fastest code needs Unsafe, which later JDKs withhold unless told; JDK 17 does not know the
            // option.
            "-XX:+IgnoreUnrecognizedVMOptions",
            "--sun-misc-unsafe-memory-access=allow",
            "--enable-native-access=ALL-UNNAMED");

    /**
     * Works out what to measure.
     *
     * @throws BadInputException if a name is unknown, a number is out of range, or a name would measure nothing
     */
    public Plan plan() {
        Optional.ofNullable(forks).ifPresent(count -> Request.within("--forks", count, Request.MAX_FORKS));
        Optional.ofNullable(seconds).ifPresent(count -> Request.within("--seconds", count, MOST_SECONDS));
        List<String> named =
                subjects.stream().map(LatencyRequest::plain).distinct().toList();
        List<Group> groups = new ArrayList<>();
        for (Scenario scenario : scenarios.isEmpty() ? preset.scenarios() : namedScenarios()) {
            List<String> field = named.isEmpty()
                    ? preset.subjects(scenario)
                    : named.stream()
                            .filter(LatencyPreset.eligible(scenario)::contains)
                            .toList();
            if (!field.isEmpty()) {
                groups.add(group(scenario, field));
            }
        }
        List<SubjectInfo> planned = everySubject().stream()
                .filter(subject ->
                        groups.stream().anyMatch(group -> group.queues().contains(subject.name())))
                .toList();
        named.forEach(name -> requireAmong(name, planned));
        List<WorkloadInfo> described = groups.stream()
                .map(group -> Scenario.of(group.comparison()).info(LOAD))
                .toList();
        Plan whole = new Plan(preset.label(), Plan.Method.BLOCKS, SEED, planned, described, groups, Plan.Shard.WHOLE);
        return sharding.of(
                whole,
                group -> Forecast.realTimeSeconds(group)
                        * group.timing().forks()
                        * group.queues().size());
    }

    private Group group(Scenario scenario, List<String> field) {
        int heap = scenario.measuresRate() || scenario.measuresFiring() ? LARGE_HEAP_MEGABYTES : SMALL_HEAP_MEGABYTES;
        return new Group(
                scenario.comparison(LOAD),
                field,
                Stream.concat(Collector.G1.jvmFlags(heap).stream(), JVM_FLAGS.stream())
                        .toList(),
                TIME_LIMIT_SECONDS,
                preset.timing(scenario, forks, seconds));
    }

    private List<Scenario> namedScenarios() {
        return scenarios.stream()
                .flatMap(name -> scenariosOf(plain(name)).stream())
                .distinct()
                .sorted()
                .toList();
    }

    private static List<Scenario> scenariosOf(String name) {
        List<Scenario> found = Stream.of(Scenario.values())
                .filter(scenario -> (scenario.label() + "-").startsWith(name + "-")
                        || (name.equals("rate") && scenario.measuresRate()))
                .toList();
        if (found.isEmpty()) {
            throw BadInputException.unknown(
                    "scenario",
                    name,
                    Stream.of(Scenario.values()).map(Scenario::label).toList());
        }
        return found;
    }

    private static List<SubjectInfo> everySubject() {
        Stream<SubjectInfo> queues = TimerQueues.names().stream()
                .map(name -> new SubjectInfo(name, Role.LIBRARY, "the echo server on this queue"));
        return Stream.concat(TimerServices.all().stream(), queues).toList();
    }

    private static void requireAmong(String name, List<SubjectInfo> planned) {
        List<String> known = everySubject().stream().map(SubjectInfo::name).toList();
        if (!known.contains(name)) {
            throw BadInputException.unknown("subject", name, known);
        }
        if (planned.stream().noneMatch(subject -> subject.name().equals(name))) {
            throw new BadInputException(
                    name
                            + " is in none of these scenarios: only echo measures queues, and the other scenarios measure timers");
        }
    }

    private static String plain(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }
}
