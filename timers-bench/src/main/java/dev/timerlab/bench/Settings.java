package dev.timerlab.bench;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The values given to one queue or workload. It asks for each of its parameters in turn, with the default and the range,
 * and so declares them: the same call checks a value, spells it in one way, and describes it for {@code timerlab list}.
 */
public final class Settings {
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,12})?|\\.\\d{1,12})(%?)");

    private final String base;
    private final Map<String, String> given = new LinkedHashMap<>();
    private final Map<String, String> spelled = new LinkedHashMap<>();
    private final List<Parameter> parameters = new ArrayList<>();

    /** Takes the values for the queue or workload that is registered as {@code base}. */
    public Settings(String base, Map<String, String> values) {
        this.base = base;
        values.forEach((name, value) -> given.put(name.toLowerCase(Locale.ROOT), value));
    }

    /** Reads a name such as {@code hold[mean=1s]}, and refuses brackets that hold anything but settings. */
    public static Variant split(String name) {
        Variant variant = Variant.parse(name);
        if (variant.base().contains("[")) {
            throw new BadInputException(
                    "bad name '" + name + "': write each setting once, with a space between two, as in"
                            + " 'hashed-wheel[tick=1ms slots=4096]'; for a list of values, use --set");
        }
        return variant;
    }

    /** A time from a microsecond to an hour. */
    public Duration time(String name, Duration byDefault, String meaning) {
        return time(name, byDefault, Duration.ofNanos(1_000), Duration.ofHours(1), meaning);
    }

    public Duration time(String name, Duration byDefault, Duration least, Duration most, String meaning) {
        String range = "a time from " + Units.exactDuration(least) + " to " + Units.exactDuration(most);
        return read(
                new Parameter(name, Units.exactDuration(byDefault), meaning, range),
                byDefault,
                text -> Units.parseDuration(text)
                        .filter(time -> time.compareTo(least) >= 0 && time.compareTo(most) <= 0),
                Units::exactDuration);
    }

    /** A decimal number, which may be given as a percentage. */
    public double number(String name, double byDefault, double least, double most, String meaning) {
        String range = "a number from " + digits(least) + " to " + digits(most);
        return read(
                new Parameter(name, digits(byDefault), meaning, range),
                byDefault,
                text -> decimal(text).filter(value -> value >= least && value <= most),
                Settings::digits);
    }

    public int whole(String name, int byDefault, int least, int most, String meaning) {
        String range = "a whole number from " + least + " to " + most;
        return integer(name, byDefault, meaning, range, value -> value >= least && value <= most);
    }

    public int powerOfTwo(String name, int byDefault, int most, String meaning) {
        String range = "a power of two from 2 to " + most;
        return integer(
                name, byDefault, meaning, range, value -> value >= 2 && value <= most && Integer.bitCount(value) == 1);
    }

    public <E extends Enum<E>> E choice(String name, E byDefault, String meaning) {
        List<E> all = List.of(byDefault.getDeclaringClass().getEnumConstants());
        Function<E, String> label = each -> each.name().toLowerCase(Locale.ROOT);
        String range = all.stream().map(label).collect(Collectors.joining(", ", "one of ", ""));
        return read(
                new Parameter(name, label.apply(byDefault), meaning, range),
                byDefault,
                text -> all.stream()
                        .filter(each -> each.name().equalsIgnoreCase(text))
                        .findFirst(),
                label);
    }

    /** Declares that a parameter's default depends on the load, and tells whether it was left unset. */
    public boolean leavesToTuning(String name) {
        parameters.replaceAll(
                each -> each.name().equals(name) ? new Parameter(name, "tuned", each.meaning(), each.range()) : each);
        return !given.containsKey(name);
    }

    /** Refuses values that are each in range, but make no sense together. */
    public void require(boolean condition, String rule) {
        if (!condition) {
            throw new BadInputException(name() + ": " + rule);
        }
    }

    /** The parameters asked for so far. */
    public List<Parameter> parameters() {
        return List.copyOf(parameters);
    }

    /** The name that cells are stored under. Call it once every parameter has been asked for: it refuses any other. */
    public String name() {
        for (String name : given.keySet()) {
            if (!spelled.containsKey(name)) {
                List<String> known = parameters.stream().map(Parameter::name).toList();
                throw new BadInputException(base + " has no parameter '" + name + "'; it has "
                        + (known.isEmpty() ? "none" : String.join(", ", known)));
            }
        }
        return new Variant(base, spelled).name();
    }

    private int integer(String name, int byDefault, String meaning, String range, Predicate<Integer> allowed) {
        return read(
                new Parameter(name, Integer.toString(byDefault), meaning, range),
                byDefault,
                text -> decimal(text)
                        .filter(value -> value == Math.rint(value))
                        .map(Double::intValue)
                        .filter(allowed),
                String::valueOf);
    }

    private <T> T read(
            Parameter parameter, T byDefault, Function<String, Optional<T>> parse, Function<T, String> spell) {
        parameters.add(parameter);
        String text = given.get(parameter.name());
        if (text == null) {
            return byDefault;
        }
        T value = parse.apply(text)
                .orElseThrow(() -> new BadInputException("bad " + parameter.name() + " '" + text + "' for " + base
                        + ": give " + parameter.range() + ", such as " + parameter.byDefault()));
        spelled.put(parameter.name(), spell.apply(value));
        return value;
    }

    private static Optional<Double> decimal(String text) {
        Matcher number = NUMBER.matcher(text.replace("_", ""));
        return number.matches()
                ? Optional.of(new BigDecimal(number.group(1))
                        .movePointLeft(number.group(2).isEmpty() ? 0 : 2)
                        .doubleValue())
                : Optional.empty();
    }

    private static String digits(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
