package dev.timerlab.bench.report;

import dev.timerlab.bench.Variant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Things whose names differ only in the value of one setting.
 *
 * @param family their name without that setting
 * @param members by value, in order of appearance
 */
record SweepSeries<T>(String setting, String family, Map<String, T> members) {

    /** Every sweep of two values or more. A thing with two settings can be in two. */
    static <T> List<SweepSeries<T>> among(List<T> things, Function<T, String> name) {
        Map<List<Object>, SweepSeries<T>> sweeps = new LinkedHashMap<>();
        for (T thing : things) {
            Variant variant = Variant.parse(name.apply(thing));
            variant.settings().forEach((setting, value) -> {
                Map<String, String> rest = new LinkedHashMap<>(variant.settings());
                rest.remove(setting);
                Variant family = new Variant(variant.base(), rest);
                sweeps.computeIfAbsent(
                                List.of(setting, family),
                                any -> new SweepSeries<>(setting, family.name(), new LinkedHashMap<>()))
                        .members()
                        .put(value, thing);
            });
        }
        return sweeps.values().stream()
                .filter(sweep -> sweep.members().size() > 1)
                .toList();
    }
}
