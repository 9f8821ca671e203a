package dev.timerlab.bench.result;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.result.PartialComparison.Source;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What runs must agree on to be merged: all that the merged run states only once. */
final class MergeRules {
    private record Fact(Source source, String value) {}

    private MergeRules() {}

    static void refuse(List<Source> sources) {
        Map<String, Fact> firsts = new HashMap<>();
        for (Source source : sources) {
            facts(source.run().info()).forEach((subject, value) -> {
                Fact first = firsts.computeIfAbsent(subject, any -> new Fact(source, value));
                if (!first.value().equals(value)) {
                    throw new BadInputException(
                            "cannot merge " + first.source().folder().dir() + " and "
                                    + source.folder().dir() + ": they differ in " + subject + " (" + first.value()
                                    + " and " + value + ")");
                }
            });
        }
    }

    private static Map<String, String> facts(RunInfo info) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("kind", info.kind().label());
        facts.put("method", info.plan().method().description());
        facts.put("the build of timerlab", info.build());
        facts.putAll(info.plan().facts());
        if (info.kind() == RunKind.LATENCY) {
            // These differ from scenario to scenario within one latency run, whose report states them for each.
            facts.keySet().removeAll(List.of("forks", "warm-up", "measuring time"));
        }
        info.plan().subjects().stream()
                .filter(subject -> subject.role() == Role.PLUGIN)
                .forEach(subject -> facts.put("the plugin " + subject.name(), subject.description()));
        return facts;
    }
}
