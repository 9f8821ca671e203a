package dev.timerlab.bench;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A queue or a workload with settings, as a cell names it: {@code hashed-wheel[tick=1ms slots=4096]}.
 *
 * @param settings in the order in which they are written; empty for a plain name
 */
public record Variant(String base, Map<String, String> settings) {
    private static final Pattern NAME = Pattern.compile("([^\\[\\]]+)\\[([^\\[\\]]+)]");
    private static final Pattern SETTING = Pattern.compile("([^\\s=]+)=([^\\s=]+)");

    private static final String BUILD = "build";

    public Variant {
        settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
    }

    /** The inverse of {@link #name}. Any other text is a plain name. */
    public static Variant parse(String name) {
        Variant plain = new Variant(name, Map.of());
        Matcher whole = NAME.matcher(name);
        if (!whole.matches()) {
            return plain;
        }
        Map<String, String> settings = new LinkedHashMap<>();
        for (String word : whole.group(2).split(" ", -1)) {
            Matcher setting = SETTING.matcher(word);
            if (!setting.matches() || settings.put(setting.group(1), setting.group(2)) != null) {
                return plain;
            }
        }
        return new Variant(whole.group(1), settings);
    }

    /** In a race of two builds of the library, which one this queue is from. */
    public Optional<String> build() {
        return Optional.ofNullable(settings.get(BUILD));
    }

    public Variant withBuild(String label) {
        Map<String, String> more = new LinkedHashMap<>(settings);
        more.put(BUILD, label);
        return new Variant(base, more);
    }

    public Variant withoutBuild() {
        Map<String, String> rest = new LinkedHashMap<>(settings);
        rest.remove(BUILD);
        return new Variant(base, rest);
    }

    /** What the queue or workload column holds. */
    public String name() {
        return settings.isEmpty()
                ? base
                : settings.entrySet().stream()
                        .map(setting -> setting.getKey() + "=" + setting.getValue())
                        .collect(Collectors.joining(" ", base + "[", "]"));
    }
}
