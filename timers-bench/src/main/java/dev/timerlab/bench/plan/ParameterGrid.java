package dev.timerlab.bench.plan;

import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Settings;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.harness.subject.Plugin;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The values of {@code --set}. A parameter takes the value in the subject's or workload's own name, or else those set
 * for it alone, or else those set for all.
 */
final class ParameterGrid {
    private static final Pattern ASSIGNMENT = Pattern.compile("([^=\\s\\[\\]]*[^=\\s\\[\\].])\\s*=(.*)");
    private static final Pattern VALUE = Pattern.compile("[^=\\s\\[\\]]+");

    /** By the key in lower case. */
    private final Map<String, Assignment> assignments = new LinkedHashMap<>();

    /**
     * The parameters of a queue or a workload.
     *
     * @param owner its full name, without settings
     * @param open whether it may have parameters that it does not declare, as a plugin's class may
     */
    record Offer(String owner, List<String> parameters, boolean open) {}

    /** A key, such as {@code tick} or {@code hashed-wheel.tick}, and its values. */
    private record Assignment(String key, Set<String> values) {
        String parameter() {
            return key.substring(key.lastIndexOf('.') + 1);
        }

        boolean isForAll() {
            return !key.contains(".");
        }

        boolean isOnlyFor(Offer offer) {
            return !isForAll() && Plugin.isNamed(lower(offer.owner()), lower(key.substring(0, key.lastIndexOf('.'))));
        }
    }

    void add(String assignment) {
        Matcher parts = ASSIGNMENT.matcher(assignment.strip());
        List<String> list = parts.matches()
                ? Stream.of(parts.group(2).split(",", -1)).map(String::strip).toList()
                : List.of("");
        if (!list.stream().allMatch(VALUE.asMatchPredicate())) {
            throw new BadInputException("bad --set '" + assignment + "': give one name and its values, such as"
                    + " timeout=5s, tick=100us,1ms or hashed-wheel.slots=256");
        }
        assignments
                .computeIfAbsent(lower(parts.group(1)), unused -> new Assignment(parts.group(1), new LinkedHashSet<>()))
                .values()
                .addAll(list);
    }

    boolean isEmpty() {
        return assignments.isEmpty();
    }

    /** Starts on one plan, given the offers of all its queues and workloads by the names that they were chosen with. */
    Expansion expansion(Map<String, Offer> offers) {
        return new Expansion(offers);
    }

    /** Applies the values to a plan's names, and remembers which found a use. */
    final class Expansion {
        private final Map<String, Offer> offers;
        private final Set<Assignment> used = new HashSet<>();
        private final Set<String> offered = new LinkedHashSet<>();

        private Expansion(Map<String, Offer> offers) {
            this.offers = offers;
        }

        /** The name with each combination of the values that apply to it. */
        List<String> of(String name) {
            if (isEmpty()) {
                return List.of(name);
            }
            Variant own = Settings.split(name);
            Offer offer = requireNonNull(offers.get(own.base()));
            List<Map<String, String>> combinations = List.of(own.settings());
            for (String parameter : parameters(offer)) {
                if (own.settings().keySet().stream().anyMatch(parameter::equalsIgnoreCase)) {
                    continue;
                }
                offered.add(offer.owner() + "." + parameter);
                for (Assignment swept : assignmentOf(offer, parameter).stream().toList()) {
                    used.add(swept);
                    Planner.requireFewCells(
                            (long) combinations.size() * swept.values().size());
                    combinations = combinations.stream()
                            .flatMap(known -> swept.values().stream().map(value -> plus(known, parameter, value)))
                            .toList();
                }
            }
            return combinations.stream()
                    .map(settings -> new Variant(own.base(), settings).name())
                    .toList();
        }

        void requireAllUsed() {
            for (Assignment assignment : assignments.values()) {
                if (!used.contains(assignment)) {
                    String key = lower(assignment.key());
                    boolean overridden =
                            offered.stream().anyMatch(narrow -> lower(narrow).endsWith("." + key));
                    throw new BadInputException(
                            "--set " + assignment.key() + " applies to none of the chosen queues and workloads; "
                                    + (overridden
                                            ? "each one that has this parameter already has a value of its own"
                                            : offered.isEmpty()
                                                    ? "they have no parameter left to set"
                                                    : "you can set " + String.join(", ", offered)));
                }
            }
        }

        /** An open offer also takes whatever is set for it alone, and whatever nothing in the plan declares. */
        private List<String> parameters(Offer offer) {
            Map<String, String> parameters = new LinkedHashMap<>();
            offer.parameters().forEach(parameter -> parameters.put(lower(parameter), parameter));
            assignments.values().stream()
                    .filter(each -> offer.open()
                            && (each.isOnlyFor(offer) || (each.isForAll() && !isDeclared(each.parameter()))))
                    .forEach(each -> parameters.putIfAbsent(lower(each.parameter()), each.parameter()));
            return List.copyOf(parameters.values());
        }

        private boolean isDeclared(String parameter) {
            return offers.values().stream()
                    .flatMap(offer -> offer.parameters().stream())
                    .anyMatch(parameter::equalsIgnoreCase);
        }

        private Optional<Assignment> assignmentOf(Offer offer, String parameter) {
            return assignments.values().stream()
                    .filter(each -> each.isOnlyFor(offer) && each.parameter().equalsIgnoreCase(parameter))
                    .findFirst()
                    .or(() -> Optional.ofNullable(assignments.get(lower(parameter))));
        }
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private static Map<String, String> plus(Map<String, String> settings, String name, String value) {
        Map<String, String> more = new LinkedHashMap<>(settings);
        more.put(name, value);
        return more;
    }
}
