package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunInfo.Machine;
import dev.timerlab.bench.result.RunInfo.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The closing section: where and when each comparison ran. */
final class Machines {
    private Machines() {}

    /** Those that measured something. Two hosts of the same description count as one. */
    static List<Machine> of(RunInfo info) {
        return info.parts().isEmpty()
                ? List.of(info.machine())
                : info.parts().stream().map(Part::machine).distinct().toList();
    }

    static Section section(RunInfo info) {
        return new Section(
                "machine", "Machine", List.of(), List.of(), List.of(setup(info), places(info), flags(info.plan())));
    }

    private static Table setup(RunInfo info) {
        List<List<Value>> rows = new ArrayList<>();
        List<Machine> machines = of(info);
        for (int i = 0; i < machines.size(); i++) {
            String which = machines.size() > 1 ? ", machine " + (i + 1) : "";
            rows.add(fact("Hardware" + which, machines.get(i).hardware()));
            rows.add(fact("System" + which, machines.get(i).os()));
            rows.add(fact("Java" + which, machines.get(i).java()));
        }
        rows.add(fact("TimerLab", info.toolVersion() + ", build " + info.build()));
        rows.add(fact("Started", info.started()));
        rows.add(fact("Seed", Long.toString(info.plan().seed())));
        return new Table("setup", "Hardware and software", false, List.of("Item", "Value"), rows);
    }

    private static Table places(RunInfo info) {
        List<Machine> machines = of(info);
        List<List<Value>> rows = info.parts().stream()
                .flatMap(part -> part.comparisons().stream()
                        .map(comparison -> Stream.concat(
                                        Tables.place(comparison),
                                        Stream.of(
                                                Value.text((machines.indexOf(part.machine()) + 1) + ": "
                                                        + part.machine().cpu() + ", JDK "
                                                        + part.machine().jdk()),
                                                Value.text(part.started())))
                                .toList()))
                .toList();
        return new Table(
                "places",
                "Where each comparison ran",
                machines.size() == 1,
                List.of("Workload", "Timers", "Collector", "Machine", "Its run started"),
                rows);
    }

    private static Table flags(Plan plan) {
        List<List<Value>> rows = plan.groups().stream()
                .map(group -> List.of(
                        Value.count(group.comparison().size()),
                        Value.text(group.comparison().collector()),
                        Value.number(group.timeLimitSeconds(), Words.count(group.timeLimitSeconds()) + " s"),
                        Value.text(String.join(" ", group.jvmFlags()))))
                .distinct()
                .toList();
        return new Table(
                "flags",
                "JVM flags and time limits",
                true,
                List.of("Timers", "Collector", "Limit a JVM", "Flags"),
                rows);
    }

    private static List<Value> fact(String item, String value) {
        return List.of(Value.text(item), Value.text(value));
    }
}
