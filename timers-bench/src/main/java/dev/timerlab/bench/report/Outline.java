package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Figure;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.report.page.Page;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunInfo;
import dev.timerlab.bench.result.RunInfo.Machine;
import dev.timerlab.bench.result.WorkloadProfile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the report says, in order. */
final class Outline {
    private Outline() {}

    static Page of(Run run, List<Contest> contests) {
        List<List<Contest>> byCollector = Contest.group(contests, Contest::collector);
        List<List<Contest>> series =
                Contest.group(contests, contest -> List.of(contest.workload(), contest.collector())).stream()
                        .filter(sizes -> largestTimed(sizes).isPresent())
                        .toList();
        List<Contest> largest =
                series.stream().flatMap(sizes -> largestTimed(sizes).stream()).toList();
        List<Section> sections = new ArrayList<>();
        sections.add(new Section(
                "answer",
                "The answer",
                Headline.of(run, contests),
                List.of(),
                List.of(Tables.answers(contests), Tables.problems(contests), Missing.table(run))));
        sections.add(new Section(
                "relative-cost",
                "Relative cost",
                List.of(
                        "Each row is a workload at one number of live timers; lighter is cheaper. Read a queue's resolution"
                                + " beside its speed: one that may fire a tick late is doing an easier job than an exact one."),
                byCollector.stream().flatMap(same -> HeatMap.of(same).stream()).toList(),
                List.of(Tables.costs(contests))));
        List<Figure> sweeps = SweepCharts.of(contests);
        if (!sweeps.isEmpty()) {
            sections.add(new Section(
                    "sweeps",
                    "Cost against settings",
                    List.of("Each chart varies one setting of a queue or a workload, and holds the rest still."),
                    sweeps,
                    List.of()));
        }
        if (!largest.isEmpty()) {
            sections.add(new Section(
                    "cost",
                    "Cost against size",
                    List.of(
                            "A flat line is a cost that does not grow with the number of timers. Every cost includes the"
                                    + " event loop and the workload's own work."),
                    series.stream().map(CostCharts::againstSize).toList(),
                    List.of()));
            sections.addAll(passes(contests, largest));
        }
        sections.add(workloads(run));
        sections.add(Method.section(run.info().plan(), contests));
        sections.add(Machines.section(run.info()));
        RunInfo info = run.info();
        String collectors = Words.list(
                byCollector.stream().map(same -> same.get(0).collector()).toList());
        return new Page(
                Report.TITLE,
                String.join(
                        " · ",
                        "Preset " + info.plan().preset(),
                        Words.count(info.plan().forks(), "fork") + " a cell",
                        collectors,
                        Words.list(Machines.of(info).stream()
                                .map(machine -> "JDK " + machine.jdk())
                                .distinct()
                                .toList()),
                        Words.list(Machines.of(info).stream()
                                .map(Machine::cpu)
                                .distinct()
                                .toList()),
                        info.started()),
                sections);
    }

    private static List<Section> passes(List<Contest> contests, List<Contest> largest) {
        String scope = " The charts show each workload at its largest size, and the table every size.";
        return List.of(
                new Section(
                        "pauses",
                        "Pauses",
                        List.of(
                                "A mean hides the turn of the loop in which a wheel cascades or an array grows. The longest"
                                        + " turn is one sample, and may be the machine's doing; the percentile is steadier."
                                        + scope),
                        largest.stream().map(RowCharts::pauses).toList(),
                        List.of(Tables.measures(
                                "turns", "Pauses of every cell", contests, Measure.P999_TURN, Measure.LONGEST_TURN))),
                new Section(
                        "memory",
                        "Memory and allocation",
                        List.of("What a queue holds on to, and what it leaves to the collector in a steady state."
                                + scope),
                        largest.stream().map(RowCharts::memory).toList(),
                        List.of(Tables.measures(
                                "bytes", "Memory of every cell", contests, Measure.RETAINED, Measure.ALLOCATED))),
                new Section(
                        "lateness",
                        "Cost against lateness",
                        List.of(
                                "What a coarse tick buys, and what it costs. An empty wake-up is a turn that the queue asked"
                                        + " for and in which it fired nothing; in a real loop, each is a return from sleep."
                                        + scope),
                        largest.stream().map(CostCharts::againstLateness).toList(),
                        List.of(Tables.measures(
                                "late",
                                "Lateness of every cell",
                                contests,
                                Measure.MEAN_LATENESS,
                                Measure.WORST_LATENESS,
                                Measure.EMPTY_WAKEUPS))));
    }

    private static Section workloads(Run run) {
        List<Figure> figures = Contest.group(run.profiles(), WorkloadProfile::workload).stream()
                .map(same -> WorkloadChart.of(Collections.max(same, Comparator.comparingInt(WorkloadProfile::size))))
                .toList();
        List<List<Value>> rows = run.info().plan().workloads().stream()
                .map(workload -> Stream.of(workload.name(), workload.models(), workload.shape(), workload.operation())
                        .map(Value::text)
                        .toList())
                .toList();
        return new Section(
                "workloads",
                "Workloads",
                List.of("Find the one that looks like your own load, and trust its rows above the others."),
                figures,
                List.of(
                        new Table(
                                "shapes",
                                "What each one does",
                                false,
                                List.of("Workload", "Models", "Shape", "One operation"),
                                rows),
                        Tables.operations(run.profiles())));
    }

    private static Optional<Contest> largestTimed(List<Contest> sizes) {
        return sizes.stream().filter(contest -> !contest.timed().isEmpty()).max(Comparator.comparingInt(Contest::size));
    }
}
