package dev.timerlab.bench.report;

import static java.util.Objects.requireNonNull;

import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Section.Foldout;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Column;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunInfo.Machine;
import dev.timerlab.bench.result.RunInfo.Part;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The closing sections of either report: how, where and when the run was measured. */
final class SetupSections {
    private SetupSections() {}

    /** The machines that measured something. Two hosts with the same description count as one. */
    static List<Machine> machines(RunInfo info) {
        return info.parts().isEmpty()
                ? List.of(info.machine())
                : info.parts().stream().map(Part::machine).distinct().toList();
    }

    static Section of(RunInfo info) {
        return new Section(
                "method",
                "Method",
                List.of(),
                List.of(),
                List.of(),
                Stream.of(method(info), subjects(info), machine(info))
                        .map(section -> new Foldout(section, Map.of(), false))
                        .toList());
    }

    private static Section method(RunInfo info) {
        Set<String> names = info.plan().cells().stream().map(Cell::queue).collect(Collectors.toSet());
        return new Section(
                "measurement",
                "How the figures were measured and judged",
                Topic.prose(
                        "method",
                        Map.of(
                                "kind",
                                info.kind(),
                                "plan",
                                info.plan(),
                                "subjects",
                                names,
                                "older",
                                info.predatesFormatThree())),
                List.of(),
                List.of(timings(info)));
    }

    private static Section subjects(RunInfo info) {
        Plan plan = info.plan();
        Set<String> names = plan.cells().stream().map(Cell::queue).collect(Collectors.toSet());
        Map<String, Look> looks = Looks.of(info.kind(), names);
        List<SubjectInfo> subjects = plan.subjects().stream()
                .filter(subject -> names.contains(subject.name()))
                .toList();
        List<Column<SubjectInfo>> columns = List.of(
                new Column<>(
                        "Subject", subject -> Value.subject(subject.name(), requireNonNull(looks.get(subject.name())))),
                Column.text("Role", subject -> subject.role().name().toLowerCase(Locale.ROOT)),
                Column.text("What it is", SubjectInfo::description));
        return new Section(
                "what-was-measured",
                "What was measured",
                List.of(),
                List.of(),
                List.of(Table.of("subjects", "Subjects", false, subjects, columns)));
    }

    private static Section machine(RunInfo info) {
        return new Section(
                "machine", "Where it was measured", List.of(), List.of(), List.of(setup(info), places(info)));
    }

    private static Table timings(RunInfo info) {
        List<Column<Group>> columns = new ArrayList<>();
        Tables.keyColumns(info.kind()).forEach(column -> columns.add(column.from(Group::comparison)));
        columns.addAll(List.of(
                Column.count("Forks per subject", group -> group.timing().forks()),
                Column.count("Extra forks, at most", group -> group.timing().extraForks()),
                Column.count("Warm-up, ms", group -> group.timing().warmupMillis()),
                Column.count("Measurement, ms", group -> group.timing().measureMillis()),
                Column.count("Limit per JVM, s", Group::timeLimitSeconds),
                Column.text("JVM flags", group -> String.join(" ", group.jvmFlags()))));
        return Table.of("flags", "Forks, times and JVM flags", true, info.plan().groups(), columns);
    }

    private static Table setup(RunInfo info) {
        Map<String, String> facts = new LinkedHashMap<>();
        List<Machine> machines = machines(info);
        for (int i = 0; i < machines.size(); i++) {
            String which = machines.size() > 1 ? ", machine " + (i + 1) : "";
            facts.put("Hardware" + which, machines.get(i).hardware());
            facts.put("System" + which, machines.get(i).os());
            facts.put("Java" + which, machines.get(i).java());
        }
        facts.put("TimerLab", info.toolVersion() + ", build " + info.build());
        facts.put("Started", info.started());
        facts.put("Seed", Long.toString(info.plan().seed()));
        return Table.of(
                "setup",
                "Hardware and software",
                false,
                List.copyOf(facts.entrySet()),
                List.of(Column.text("Item", Map.Entry::getKey), Column.text("Value", Map.Entry::getValue)));
    }

    private static Table places(RunInfo info) {
        List<Machine> machines = machines(info);
        List<Column<Comparison>> columns = new ArrayList<>(Tables.keyColumns(info.kind()));
        columns.add(Column.text("Machine", comparison -> {
            Machine machine = info.partOf(comparison).machine();
            return (machines.indexOf(machine) + 1) + ": " + machine.cpu() + ", JDK " + machine.jdk();
        }));
        columns.add(Column.text(
                "Its run started", comparison -> info.partOf(comparison).started()));
        List<Comparison> comparisons = info.parts().stream()
                .flatMap(part -> part.comparisons().stream())
                .toList();
        return Table.of("places", "Where each comparison ran", machines.size() == 1, comparisons, columns);
    }
}
