package dev.timerlab.bench.report.compare;

import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunInfo.Machine;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What, besides the code, differs between two runs where they overlap. */
final class Differences {
    private Differences() {}

    /** A row for each thing that differs: its name, and its value before and after. */
    static Table table(RunInfo before, RunInfo after) {
        Map<Comparison, Group> then =
                before.plan().groups().stream().collect(Collectors.toMap(Group::comparison, group -> group));
        Set<List<String>> rows = new LinkedHashSet<>();
        for (Group group : after.plan().groups()) {
            Group earlier = then.get(group.comparison());
            if (earlier != null) {
                Map<String, String> was = facts(before, earlier);
                facts(after, group).forEach((item, value) -> {
                    if (!was.getOrDefault(item, value).equals(value)) {
                        rows.add(List.of(item, was.getOrDefault(item, ""), value));
                    }
                });
            }
        }
        return new Table(
                "differences",
                "What differs besides the code",
                false,
                List.of("Item", "Before", "After"),
                rows.stream().map(row -> row.stream().map(Value::text).toList()).toList());
    }

    private static Map<String, String> facts(RunInfo info, Group group) {
        Machine machine = info.partOf(group.comparison()).machine();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("machine", machine.hardware());
        facts.put("system", machine.os());
        facts.put("JDK", machine.java());
        facts.put("JVM flags", String.join(" ", group.jvmFlags()));
        facts.put("time limit", group.timeLimitSeconds() + " s");
        facts.put("preset", info.plan().preset());
        facts.putAll(info.plan().facts());
        return facts;
    }
}
