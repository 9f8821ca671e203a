package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.report.Speedup.Rivals;
import dev.timerlab.bench.result.Headlines;
import dev.timerlab.bench.result.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a matrix run recommends, with the exceptions. It answers the {@link Headlines}, with those about a plugin first. */
final class Recommendation {
    private static final int MOST_RIVALS_NAMED = 2;

    /** If the machine was busy during this share of the comparisons, nothing is recommended. */
    private static final double TOO_DISTURBED = 0.25;

    private final List<ComparisonResult> comparisons;
    private final Optional<String> subject;
    private final boolean hasPeers;
    private final List<Speedups> ofLibrary;
    private final List<PluginStanding> plugins;

    /** Takes comparisons of one collector and JDK. */
    Recommendation(List<ComparisonResult> comparisons) {
        this.comparisons = comparisons;
        Optional<Headlines> headlines = comparisons.stream()
                .findFirst()
                .map(first -> new Headlines(
                        first.info().plan(),
                        comparisons.stream()
                                .flatMap(each -> each.cells().stream())
                                .toList()));
        subject = headlines.flatMap(Headlines::featured);
        hasPeers = headlines.filter(Headlines::hasPeers).isPresent();
        ofLibrary =
                Speedups.of(comparisons, headlines.map(Headlines::aboutLibrary).orElse(List.of()));
        plugins = headlines.map(all -> PluginStanding.ranked(comparisons, all)).orElse(List.of());
    }

    /** For the collector and JDK under which a run has the most comparisons. */
    static Recommendation of(List<ComparisonResult> comparisons) {
        return new Recommendation(ComparisonResult.ofMainRuntime(comparisons));
    }

    List<ComparisonResult> comparisons() {
        return comparisons;
    }

    /** The best first. */
    List<PluginStanding> plugins() {
        return plugins;
    }

    /** What the report opens with: the answers about the best of a plugin's queues, or else those about the library's. */
    List<Speedups> speedups() {
        return plugins.isEmpty() || plugins.get(0).speedups().isEmpty()
                ? ofLibrary
                : plugins.get(0).speedups();
    }

    /** The same, without the second if it only repeats the first. */
    List<Speedups> distinctSpeedups() {
        return distinct(speedups());
    }

    List<String> paragraphs() {
        List<String> paragraphs = new ArrayList<>(List.of(disturbance()));
        paragraphs.addAll(PluginStanding.paragraphs(plugins));
        List<Speedups> speedups = distinct(ofLibrary);
        if (!speedups.isEmpty()) {
            Speedups first = speedups.get(0);
            String opening = plugins.isEmpty() ? advice(first) + " It " : "For comparison, " + first.subject() + " ";
            paragraphs.add(opening + first.standing() + first.losses(MOST_RIVALS_NAMED));
            speedups.stream().skip(1).forEach(any -> paragraphs.add(ifLate(any)));
        } else if (plugins.isEmpty()) {
            paragraphs.add(subject.map(name -> "This run has no finished comparison of " + name
                            + (hasPeers ? " with a peer." : " with another queue."))
                    .orElseGet(() -> "This run leaves out " + Subjects.DEFAULT + ", the default queue." + winners()));
        }
        subject.ifPresent(name -> {
            paragraphs.add(ComparisonResult.failures(comparisons, name) + otherQueues(name));
            paragraphs.add(Baselines.fifoList(comparisons, name) + Baselines.floor(comparisons, name));
        });
        return paragraphs.stream()
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private static List<Speedups> distinct(List<Speedups> speedups) {
        return group(speedups, Speedups::all).stream().map(same -> same.get(0)).toList();
    }

    private List<ComparisonResult> disturbed() {
        return comparisons.stream().filter(ComparisonResult::wasDisturbed).toList();
    }

    private String disturbance() {
        List<ComparisonResult> disturbed = disturbed();
        return disturbed.isEmpty()
                ? ""
                : "Warning: the machine was busy during " + disturbed.size() + " of "
                        + Units.count(comparisons.size(), "comparison")
                        + ", on " + ComparisonResult.workloads(disturbed)
                        + ". Some JVMs had to wait for a core, so their costs are too high. Run it again on an idle machine.";
    }

    private String advice(Speedups speedups) {
        String name = speedups.subject() + (speedups.subject().equals(Subjects.DEFAULT) ? ", the default queue" : "");
        boolean tooDisturbed = disturbed().size() >= TOO_DISTURBED * comparisons.size();
        if (!speedups.canJudge() || tooDisturbed) {
            return "This run is too " + (speedups.canJudge() ? "disturbed" : "short")
                    + " to recommend a queue, so its figures are only a first look at " + name + ".";
        }
        boolean exactRivals =
                speedups.all().stream().allMatch(each -> each.rival().isExact());
        if (speedups.isAhead()
                && ComparisonResult.failures(comparisons, speedups.subject()).isEmpty()) {

            boolean exact = exactRivals && speedups.worst().subject().isExact();
            return (exact ? "For exact timers, which fire on time and in order, use " : "Use ") + name + ".";
        }
        return (exactRivals ? "This run " : "If timers may fire late, this run ")
                + (speedups.isBehind() ? "speaks against " : "gives no clear advice for or against ") + name + ".";
    }

    /** The featured queue's losses to exact peers have been named already. */
    private String ifLate(Speedups any) {
        boolean withTick = !subject.equals(Optional.of(any.subject()));
        return "If timers may fire late, queues that round deadlines to a tick compete too. Then " + any.subject()
                + (withTick
                        ? ", the default queue with a tick of "
                                + ComparisonResult.resolution(comparisons, any.subject()) + ", "
                        : " ")
                + any.standing()
                + any.where(each -> withTick || !each.rival().isExact()).losses(MOST_RIVALS_NAMED);
    }

    /** Where the library's other queues beat the featured one. */
    private String otherQueues(String name) {
        Speedups library = Speedups.of(comparisons, name, Rivals.LIBRARY);
        int lost = library.with(Outcome.SLOWER).size();
        return hasPeers && lost > 0
                ? " Against the library's other queues, " + name + " loses " + lost + " of "
                        + Units.count(library.all().size(), "comparison") + "." + library.losses(1)
                : "";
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
}
