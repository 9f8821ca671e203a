package dev.timerlab.bench.report;

import dev.timerlab.bench.chart.Look;
import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.report.page.Section;
import dev.timerlab.bench.report.page.Table;
import dev.timerlab.bench.report.page.Table.Value;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.Plan;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The section on how the numbers were got. */
final class Method {
    private Method() {}

    static Section section(Plan plan, List<Contest> contests) {
        return new Section("method", "Method", paragraphs(plan, contests), List.of(), List.of(subjects(plan)));
    }

    private static List<String> paragraphs(Plan plan, List<Contest> contests) {
        boolean agrona = contests.stream()
                .anyMatch(contest -> contest.entry("agrona-wheel").isPresent());
        return List.of(
                "A cell is one subject on one workload, size and collector. It is first checked in a JVM of its own: no timer"
                        + " may fire early or later than the subject's resolution, and an exact subject must fire in exact"
                        + " order. A cell that fails gets no time. That JVM also measures pauses by the wall clock,"
                        + " allocation, retained bytes (with JOL: the container and the handle in each owner object, but no"
                        + " payload, over the peak of live timers), and lateness and empty wake-ups in virtual time.",
                "Every subject runs under the same event loop in virtual time. Each turn asks the subject for its next poll"
                        + " time, and the clock jumps to that or to the next event. The library's queues run at their default"
                        + " settings."
                        + (agrona ? " The tick and slots of agrona-wheel are tuned to each workload." : "")
                        + " The harness's own cost, where it was measured, is shown but never ranked or subtracted.",
                "JMH then times the cell in " + Words.count(plan.forks(), "fork")
                        + ", one subject a JVM. The forks of a"
                        + " comparison are interleaved in rounds, so that a drifting machine hits all subjects alike. A fork"
                        + " starts from a stationary population, runs until that has turned over, warms up for at least "
                        + Words.count(plan.warmupMillis())
                        + " ms more, and measures at least " + Words.count(plan.measureMillis())
                        + " ms and one window. A window is one timeout of virtual time or 10 × size operations, whichever is"
                        + " less, so that deferred work is paid for.",
                "The collector can decide the ranking. No collection is forced, so the objects that own the timers are mostly"
                        + " young, and under G1 a large container pays heavily for each reference to one that it stores."
                        + " With --gc g1-tenured they are made old first, as long-lived connections are, which narrows the"
                        + " gaps at large sizes.",
                "A cost is the geometric mean of the forks, with a 95% Student-t interval on their logarithms. Two subjects"
                        + " are compared by the ratios of their forks, round by round, and tie when the 95% interval of that"
                        + " ratio includes 1. A tie means that this run cannot tell them apart, not that they are equal. A"
                        + " winner is clearly faster than every other subject, in a finished comparison of three forks or"
                        + " more. Exact means a resolution of 1 ns; at 1 ms admits any resolution up to 1,048,576 ns, exact"
                        + " ones included.");
    }

    private static Table subjects(Plan plan) {
        Map<String, Look> looks =
                Looks.of(plan.cells().stream().map(Cell::queue).toList());
        List<List<Value>> rows = plan.subjects().stream()
                .filter(subject -> looks.containsKey(subject.name()))
                .map(subject -> List.of(
                        Value.subject(subject.name(), Objects.requireNonNull(looks.get(subject.name()))),
                        Value.text(subject.role().name().toLowerCase(Locale.ROOT)),
                        Value.text(subject.description())))
                .toList();
        return new Table("subjects", "Subjects", false, List.of("Subject", "Role", "What it is"), rows);
    }
}
