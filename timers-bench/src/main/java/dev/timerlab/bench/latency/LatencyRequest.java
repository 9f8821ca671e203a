package dev.timerlab.bench.latency;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.realtime.TimerServices;
import dev.timerlab.bench.latency.result.LatencyPlan;
import dev.timerlab.bench.latency.result.LatencyPlan.Entrant;
import dev.timerlab.bench.latency.result.LatencyPlan.Group;
import dev.timerlab.bench.latency.result.LatencyPlan.Load;
import dev.timerlab.bench.latency.result.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
        @Nullable Integer seconds) {

    private static final int MOST_FORKS = 100;
    /** A rate's window can take three times this, and its timeouts should not expire. */
    private static final int MOST_SECONDS = 8;

    private static final long SEED = 1;
    private static final int TIME_LIMIT_SECONDS = 60;
    private static final Load LOAD = new Load(1_000, 1_000_000, 1_000, 10_000);
    private static final List<String> JVM_FLAGS = List.of(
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
    public LatencyPlan plan() {
        requireWithin("--forks", forks, MOST_FORKS);
        requireWithin("--seconds", seconds, MOST_SECONDS);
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
                groups.add(preset.group(scenario, field, forks == null ? preset.forks(scenario) : forks, seconds));
            }
        }
        List<Entrant> entrants = everyEntrant().stream()
                .filter(entrant ->
                        groups.stream().anyMatch(group -> group.subjects().contains(entrant.name())))
                .toList();
        named.forEach(name -> requireAmong(name, entrants));
        return new LatencyPlan(preset.label(), SEED, TIME_LIMIT_SECONDS, LOAD, JVM_FLAGS, entrants, groups);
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

    private static List<Entrant> everyEntrant() {
        Stream<Entrant> queues =
                TimerQueues.names().stream().map(name -> new Entrant(name, true, "the echo server on this queue"));
        return Stream.concat(TimerServices.entrants().stream(), queues).toList();
    }

    private static void requireAmong(String name, List<Entrant> planned) {
        List<String> known = everyEntrant().stream().map(Entrant::name).toList();
        if (!known.contains(name)) {
            throw BadInputException.unknown("subject", name, known);
        }
        if (planned.stream().noneMatch(entrant -> entrant.name().equals(name))) {
            throw new BadInputException(
                    name + " is in none of these scenarios: echo takes the queues, and every other takes the timers");
        }
    }

    private static void requireWithin(String option, @Nullable Integer number, int most) {
        if (number != null && (number < 1 || number > most)) {
            throw new BadInputException(option + " must be from 1 to " + most + ": " + number);
        }
    }

    private static String plain(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }
}
