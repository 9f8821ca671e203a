package dev.timerlab.bench.report.latency;

import dev.timerlab.bench.chart.Words;
import dev.timerlab.bench.latency.result.Cell;
import dev.timerlab.bench.latency.result.Ending;
import dev.timerlab.bench.latency.result.LatencyPlan;
import dev.timerlab.bench.latency.result.LatencyPlan.Group;
import dev.timerlab.bench.latency.result.LatencyRun;
import dev.timerlab.bench.latency.result.Metric;
import dev.timerlab.bench.latency.result.Scenario;
import dev.timerlab.bench.result.Estimate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The cells of one scenario, and who is best in it. */
record Contest(LatencyPlan plan, Group group, List<Cell> cells) {
    static final int LEAST_FORKS = 3;

    static List<Contest> of(LatencyRun run) {
        return run.plan().groups().stream()
                .map(group -> new Contest(run.plan(), group, run.cells(group)))
                .toList();
    }

    /** A rate is not sustained while cancelled timeouts pile up, so it is shown but not ranked. */
    static boolean hoards(Cell cell) {
        return cell.estimate(Metric.HOARDED).filter(held -> held.value() > 0).isPresent();
    }

    Scenario scenario() {
        return group.scenario();
    }

    Optional<Cell> cell(String subject) {
        return cells.stream().filter(cell -> cell.subject().equals(subject)).findFirst();
    }

    String title() {
        String from = switch (scenario().otherThreads()) {
            case 0 -> "from the timer's own thread";
            case 1 -> "from another thread";
            default -> "from " + scenario().otherThreads() + " other threads";
        };
        return switch (scenario().kind()) {
            case LATENESS -> "Lateness, set " + from;
            case IDLE -> "Idle, with one timer an hour away";
            case RPC -> "Cancel a random timeout and set one, " + from;
            case OLDEST -> "Cancel the oldest timeout and set one, " + from;
            case NEWEST -> "Set a timeout and cancel it, " + from;
            case ECHO -> "The echo server's round trip";
        };
    }

    /** The answer in a sentence or two. */
    String answer() {
        List<Cell> field = ranking();
        if (cells.stream().anyMatch(cell -> cell.ending() == Ending.PENDING)) {
            return "No winner: the comparison is not finished.";
        }
        if (field.isEmpty()) {
            return "No winner: no subject gave a figure that counts.";
        }
        if (scenario() == Scenario.IDLE) {
            return idle(field);
        }
        Cell best = field.get(0);
        if (field.size() == 1) {
            return "No winner: only " + withFigure(best) + " has a figure that counts.";
        }
        if (group.forks() < LEAST_FORKS) {
            return "No winner: too few forks to tell " + field.size() + " subjects apart.";
        }
        List<Cell> leaders = field.stream()
                .filter(cell -> best.lead(cell).filter(lead -> lead.low() > 1).isEmpty())
                .toList();
        String top = leaders.size() > 1
                ? "A tie between "
                        + Words.list(leaders.stream().map(this::withFigure).toList()) + "."
                : withFigure(best) + " is best, " + margin(best, field.get(1)) + " the next, "
                        + withFigure(field.get(1)) + ".";
        return top
                + field.stream()
                        .filter(cell -> !plan.isOurs(cell.subject()))
                        .findFirst()
                        .filter(peer -> !leaders.contains(peer) && (leaders.size() > 1 || !peer.equals(field.get(1))))
                        .map(peer -> " " + best.subject() + " is " + margin(best, peer) + " the best peer, "
                                + withFigure(peer) + ".")
                        .orElse("");
    }

    private List<Cell> ranking() {
        return cells.stream()
                .filter(cell -> cell.isOk() && !hoards(cell))
                .sorted(Comparator.comparingDouble(cell -> (scenario().measuresRate() ? -1 : 1) * figure(cell)))
                .toList();
    }

    /** Wake-ups are counted, not timed, so they need no winner. */
    private String idle(List<Cell> field) {
        Metric wakeups = Metric.TIMER_WAKEUPS_PER_S;
        if (field.stream().anyMatch(cell -> cell.estimate(wakeups).isEmpty())) {
            return "This system does not count wake-ups. The timers' threads used at most "
                    + Column.headline(scenario()).format(figure(field.get(field.size() - 1))) + " of a core.";
        }
        List<String> still = cells.stream()
                .filter(cell ->
                        cell.estimate(wakeups).filter(rate -> rate.value() == 0).isPresent())
                .map(Cell::subject)
                .toList();
        List<String> waking = field.stream()
                .filter(cell -> !still.contains(cell.subject()))
                .map(cell -> cell.subject() + " "
                        + Words.number(cell.estimate(wakeups).orElseThrow().value()))
                .toList();
        return ((still.isEmpty() ? "" : Words.list(still) + " never woke. ")
                        + (waking.isEmpty() ? "" : "Wake-ups a second: " + Words.list(waking) + "."))
                .strip();
    }

    private String margin(Cell best, Cell other) {
        return Words.ratio(best.lead(other).map(Estimate::value).orElseThrow())
                + (scenario().measuresRate() ? " times as fast as" : " times as prompt as");
    }

    private String withFigure(Cell cell) {
        String figure = Column.headline(scenario()).format(figure(cell));
        return cell.subject() + " (" + (scenario().measuresRate() ? figure + " pairs a second" : "median " + figure)
                + ")";
    }

    private double figure(Cell cell) {
        return cell.estimate(scenario().headline()).orElseThrow().value();
    }
}
