package dev.timerlab.bench.report.latency;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.latency.result.Cell;
import dev.timerlab.bench.latency.result.Ending;
import dev.timerlab.bench.latency.result.LatencyRun;
import dev.timerlab.bench.latency.result.Scenario;
import dev.timerlab.bench.latency.result.Scenario.Kind;
import dev.timerlab.bench.report.page.Page;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.RunInfo.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The report's sections, in order. */
record Outline(LatencyRun run, List<Contest> contests) {
    Outline(LatencyRun run) {
        this(run, Contest.of(run));
    }

    Page page() {
        List<Section> sections = new ArrayList<>();
        sections.add(new Section("answer", "The answer", opening(), List.of(), List.of(answers(), mishaps())));
        if (!Target.checks(contests).isEmpty()) {
            sections.add(targets());
        }
        add(sections, "lateness", "Lateness", Method.LATENESS, scenario -> scenario.kind() == Kind.LATENESS);
        add(sections, "idle", "Idle cost", Method.IDLE, scenario -> scenario == Scenario.IDLE);
        add(sections, "rate", "Schedule-and-cancel rate", Method.RATE, Scenario::measuresRate);
        add(sections, "echo", "Echo server", Method.ECHO, scenario -> scenario == Scenario.ECHO);
        sections.add(Method.section(run.info()));
        Machine machine = run.info().machine();
        String subtitle = String.join(
                " · ",
                run.plan().preset(),
                "JDK " + machine.jdk(),
                Words.count(machine.cores(), "core"),
                run.info().started());
        return new Page(LatencyReport.TITLE, subtitle, sections);
    }

    /** Whether the run is whole, and how the targets fared. */
    List<String> standing() {
        List<String> sentences = new ArrayList<>();
        long pending = run.cells().stream()
                .filter(cell -> cell.ending() == Ending.PENDING)
                .count();
        if (pending > 0) {
            sentences.add(
                    "The run is not finished: " + pending + " of " + run.cells().size() + " cells lack forks.");
        }
        Map<String, Long> verdicts = Target.checks(contests).stream()
                .collect(Collectors.groupingBy(
                        check -> check.verdict().split(",", 2)[0], TreeMap::new, Collectors.counting()));
        if (!verdicts.isEmpty()) {
            sentences.add("The targets, once for each scenario: "
                    + Words.list(verdicts.entrySet().stream()
                            .map(verdict -> verdict.getKey() + " (" + verdict.getValue() + ")")
                            .toList())
                    + ".");
        }
        return sentences;
    }

    List<Cell> withoutFigures() {
        return run.cells().stream()
                .filter(cell -> !cell.isOk() && cell.ending() != Ending.PENDING)
                .toList();
    }

    /** The headline scenarios, or the first if the run has none of them. */
    private List<Contest> headlines() {
        List<Contest> found = contests.stream()
                .filter(contest ->
                        contest.scenario() == Scenario.LATENESS_OTHER || contest.scenario() == Scenario.RPC_OTHER)
                .toList();
        return found.isEmpty() ? contests.subList(0, 1) : found;
    }

    private List<String> opening() {
        List<String> paragraphs = new ArrayList<>();
        headlines().forEach(contest -> paragraphs.add(contest.title() + ". " + contest.answer()));
        paragraphs.addAll(standing());
        return paragraphs;
    }

    private Table answers() {
        return new Table(
                "answers",
                "The other scenarios",
                false,
                List.of("Scenario", "Answer"),
                contests.stream()
                        .filter(contest -> !headlines().contains(contest))
                        .map(contest -> List.of(Value.text(contest.title()), Value.text(contest.answer())))
                        .toList());
    }

    private Table mishaps() {
        return new Table(
                "mishaps",
                "Cells with no figures",
                false,
                List.of("Scenario", "Subject", "Status", "Why"),
                withoutFigures().stream()
                        .map(cell -> List.of(
                                Value.text(cell.group().scenario().label()),
                                ScenarioSection.subject(cell.subject()),
                                Value.text(cell.ending().label()),
                                Value.text(cell.detail())))
                        .toList());
    }

    private Section targets() {
        Table table = new Table(
                "target-ratios",
                "Leads over the peers",
                false,
                List.of("Subject", "Peer", "Target", "Scenario", "Lead (95% interval)", "Verdict"),
                Target.checks(contests).stream()
                        .map(check -> List.of(
                                ScenarioSection.subject(check.target().ours()),
                                ScenarioSection.subject(check.target().peer()),
                                Value.text(check.target().goal()),
                                Value.text(check.scenario().label()),
                                check.lead()
                                        .map(lead -> Value.number(lead.value(), check.reached()))
                                        .orElse(Value.text(check.reached())),
                                Value.text(check.verdict())))
                        .toList());
        String meaning =
                "A lead is our rate over the peer's, or the peer's median lateness over ours, so above 1 we are"
                        + " ahead. A target is met or missed when the whole interval says so. A tie meets only \"no worse\".";
        return new Section("targets", "Targets", List.of(meaning), List.of(), List.of(table));
    }

    private void add(List<Section> sections, String id, String title, List<String> text, Predicate<Scenario> takes) {
        List<Contest> own = contests.stream()
                .filter(contest -> takes.test(contest.scenario()))
                .toList();
        if (!own.isEmpty()) {
            sections.add(new Section(
                    id,
                    title,
                    text,
                    own.stream()
                            .flatMap(contest -> ScenarioSection.figures(contest).stream())
                            .toList(),
                    own.stream().map(ScenarioSection::table).toList()));
        }
    }
}
