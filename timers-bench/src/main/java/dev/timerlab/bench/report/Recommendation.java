package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.report.Speedup.Rivals;
import dev.timerlab.bench.result.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a matrix run recommends, with the exceptions. It is about the default queue, so that no queue is picked for
 * having done well. A run without the default queue has a subject only if it times just one queue besides the peers.
 */
final class Recommendation {
    private static final int MOST_RIVALS_NAMED = 2;

    private final List<ComparisonResult> comparisons;
    private final Optional<String> subject;
    private final boolean hasPeers;

    /** Takes comparisons of one collector and JDK. */
    Recommendation(List<ComparisonResult> comparisons) {
        this.comparisons = comparisons;
        List<String> ours = withRole(Role.LIBRARY, Role.PLUGIN);
        subject = ours.contains(Subjects.DEFAULT)
                ? Optional.of(Subjects.DEFAULT)
                : ours.stream().filter(only -> ours.size() == 1).findFirst();
        hasPeers = comparisons.stream()
                .anyMatch(each -> each.cells().stream()
                        .anyMatch(cell -> each.role(cell.name()) == Role.PEER && !Tables.hasProblem(cell)));
    }

    /** For the collector and JDK under which a run has the most comparisons. */
    static Recommendation of(List<ComparisonResult> comparisons) {
        return new Recommendation(ComparisonResult.ofMainRuntime(comparisons));
    }

    List<ComparisonResult> comparisons() {
        return comparisons;
    }

    /** The subject against the best exact peer, and against the best peer of any kind. Other queues stand in if there are no peers. */
    List<Speedups> speedups() {
        Rivals rivals = hasPeers ? Rivals.PEERS : Rivals.OTHERS;
        return subject.stream()
                .flatMap(name ->
                        Stream.of(rivals.exact(), rivals.ofAnyKind()).map(each -> Speedups.of(comparisons, name, each)))
                .filter(each -> !each.isEmpty())
                .toList();
    }

    /** The same, without the second if it only repeats the first. */
    List<Speedups> distinctSpeedups() {
        return group(speedups(), Speedups::all).stream()
                .map(same -> same.get(0))
                .toList();
    }

    List<String> paragraphs() {
        List<Speedups> speedups = distinctSpeedups();
        List<String> paragraphs = new ArrayList<>();
        if (speedups.isEmpty()) {
            paragraphs.add(subject.map(name -> "This run has no finished comparison of " + name
                            + (hasPeers ? " with a peer." : " with another queue."))
                    .orElseGet(() -> "This run leaves out " + Subjects.DEFAULT + ", the default queue." + winners()));
        } else {
            Speedups first = speedups.get(0);
            paragraphs.add(advice(first) + " It " + first.standing() + first.losses(MOST_RIVALS_NAMED));
            speedups.stream()
                    .skip(1)
                    .forEach(any -> paragraphs.add(
                            "If timers may fire late, queues that round deadlines to a tick compete too. Then "
                                    + any.subject() + " " + any.standing()
                                    + any.where(each -> !ComparisonResult.isExact(each.rival()))
                                            .losses(MOST_RIVALS_NAMED)));
        }
        subject.ifPresent(name -> paragraphs.add(failures(name) + otherQueues(name)));
        return paragraphs.stream()
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private String advice(Speedups speedups) {
        String name = speedups.subject() + (speedups.subject().equals(Subjects.DEFAULT) ? ", the default queue" : "");
        if (!speedups.canJudge()) {
            return "This run is too short to recommend a queue, so its figures are only a first look at " + name + ".";
        }
        boolean exactRivals = speedups.all().stream().allMatch(each -> ComparisonResult.isExact(each.rival()));
        if (speedups.isAhead() && failures(speedups.subject()).isEmpty()) {
            boolean exact =
                    exactRivals && ComparisonResult.isExact(speedups.worst().subject());
            return (exact ? "For exact timers, which fire on time and in order, use " : "Use ") + name + ".";
        }
        return (exactRivals ? "This run " : "If timers may fire late, this run ")
                + (speedups.isBehind() ? "speaks against " : "gives no clear advice for or against ") + name + ".";
    }

    private String failures(String name) {
        List<ComparisonResult> failed = comparisons.stream()
                .filter(each -> each.cell(name).filter(Tables::hasProblem).isPresent())
                .toList();
        return failed.isEmpty()
                ? ""
                : name + " gave no result in " + Units.count(failed.size(), "comparison") + ", on "
                        + ComparisonResult.workloads(failed) + ". The averages leave that out.";
    }

    /** Where the library's other queues beat the subject, and how each plugin stands to it. */
    private String otherQueues(String name) {
        Speedups library = Speedups.of(comparisons, name, Rivals.LIBRARY);
        int lost = library.with(Outcome.SLOWER).size();
        Stream<String> plugins = withRole(Role.PLUGIN).stream()
                .map(plugin -> Speedups.of(comparisons, plugin, Rivals.named(name)))
                .filter(each -> !each.isEmpty())
                .map(each -> " The plugin " + each.subject() + " " + each.standing());
        return plugins.collect(Collectors.joining())
                + (hasPeers && lost > 0
                        ? " Against the library's other queues, " + name + " loses " + lost + " of "
                                + Units.count(library.all().size(), "comparison") + "." + library.losses(1)
                        : "");
    }

    /** Without a subject, all that can be said is who wins most often. */
    private String winners() {
        List<String> winners = comparisons.stream()
                .map(Verdict::of)
                .filter(verdict -> verdict.leaders().size() == 1)
                .map(verdict -> verdict.best().name())
                .toList();
        return group(winners, name -> name).stream()
                .sorted(Comparator.comparingInt(same -> -same.size()))
                .limit(MOST_RIVALS_NAMED)
                .map(same -> " " + same.get(0) + " is fastest in " + same.size() + " of "
                        + Units.count(comparisons.size(), "comparison") + ".")
                .collect(Collectors.joining());
    }

    private List<String> withRole(Role... roles) {
        return ComparisonResult.subjects(comparisons).stream()
                .filter(name -> List.of(roles).contains(comparisons.get(0).role(name)))
                .toList();
    }
}
