package dev.timerlab.bench.plan;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Parameter;
import dev.timerlab.bench.Settings;
import dev.timerlab.bench.Variant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The values of {@code --set}. A parameter takes the value in the subject's or workload's own name, or else those set
 * for it alone, or else those set for all.
 */
final class ParameterGrid {
    private static final Pattern ASSIGNMENT = Pattern.compile("([^=\\s]+)\\s*=(.*)");
    private static final Pattern VALUE = Pattern.compile("[^=\\s\\[\\]]+");

    /** By {@code tick} or {@code hashed-wheel.tick}. */
    private final Map<String, Set<String>> values = new LinkedHashMap<>();

    void add(String assignment) {
        Matcher parts = ASSIGNMENT.matcher(assignment.strip());
        List<String> list = parts.matches()
                ? Stream.of(parts.group(2).split(",", -1)).map(String::strip).toList()
                : List.of("");
        if (!list.stream().allMatch(VALUE.asMatchPredicate())) {
            throw new BadInputException("bad --set '" + assignment + "': give one name and its values, such as"
                    + " timeout=5s, tick=100us,1ms or hashed-wheel.slots=256");
        }
        values.computeIfAbsent(parts.group(1).toLowerCase(Locale.ROOT), unused -> new LinkedHashSet<>())
                .addAll(list);
    }

    /** Starts on one plan. */
    Expansion expansion() {
        return new Expansion();
    }

    /** Applies the values to a plan's names, and remembers which found a use. */
    final class Expansion {
        private final Set<String> used = new HashSet<>();
        private final Set<String> offered = new LinkedHashSet<>();

        /** The name with each combination of the values that apply to it. */
        List<String> of(String name, Function<String, List<Parameter>> parametersOf) {
            if (values.isEmpty()) {
                return List.of(name);
            }
            Variant own = Settings.split(name);
            List<Map<String, String>> combinations = List.of(own.settings());
            for (Parameter parameter : parametersOf.apply(own.base())) {
                String narrow = own.base().toLowerCase(Locale.ROOT) + "." + parameter.name();
                String key = values.containsKey(narrow) ? narrow : parameter.name();
                Set<String> swept = values.get(key);
                if (own.settings().keySet().stream().noneMatch(parameter.name()::equalsIgnoreCase)) {
                    offered.add(narrow);
                    if (swept != null) {
                        used.add(key);
                        Planner.requireFewCells((long) combinations.size() * swept.size());
                        combinations = combinations.stream()
                                .flatMap(known -> swept.stream().map(value -> plus(known, parameter.name(), value)))
                                .toList();
                    }
                }
            }
            return combinations.stream()
                    .map(settings -> new Variant(own.base(), settings).name())
                    .toList();
        }

        void requireAllUsed() {
            for (String key : values.keySet()) {
                if (!used.contains(key)) {
                    boolean overridden = offered.stream().anyMatch(narrow -> narrow.endsWith("." + key));
                    throw new BadInputException("--set " + key + " applies to none of the chosen queues and workloads; "
                            + (overridden
                                    ? "each one that has this parameter already has a value of its own"
                                    : offered.isEmpty()
                                            ? "they have no parameter left to set"
                                            : "you can set " + String.join(", ", offered)));
                }
            }
        }
    }

    private static Map<String, String> plus(Map<String, String> settings, String name, String value) {
        Map<String, String> more = new LinkedHashMap<>(settings);
        more.put(name, value);
        return more;
    }
}
