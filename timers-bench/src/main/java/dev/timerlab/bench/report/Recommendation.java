package dev.timerlab.bench.report;

import static dev.timerlab.bench.report.ComparisonResult.group;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.report.Speedup.Rivals;
import dev.timerlab.bench.result.Headlines;
import dev.timerlab.bench.result.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a matrix run recommends, with the exceptions. It answers the {@link Headlines}, with those about a plugin first. */
final class Recommendation {
    private static final int MOST_RIVALS_NAMED = 2;

    /** If the machine was busy during this share of the comparisons, nothing is recommended. */
    private static final double TOO_DISTURBED = 0.25;

    private final List<ComparisonResult> comparisons;
    private final Optional<String> subject;
    private final boolean hasPeers;
    private final Speedups exact;
    private final Speedups late;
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
        exact = answer(comparisons, headlines.flatMap(Headlines::aboutExactTimers));
        late = answer(comparisons, headlines.flatMap(Headlines::aboutLateTimers));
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
                ? Stream.of(exact, late).filter(each -> !each.isEmpty()).toList()
                : plugins.get(0).speedups();
    }

    /** The same, without the second if it only repeats the first. */
    List<Speedups> distinctSpeedups() {
        return group(speedups(), Speedups::all).stream()
                .map(same -> same.get(0))
                .toList();
    }

    /**
     * The rows that the report opens with: those about the best of a plugin's queues, and then one for exact timers and
     * one for late ones. A row that the run cannot fill says so, unless the run is about a plugin or has no answer at all.
     */
    List<Decision> decisions() {
        Stream<Decision> ofPlugin = plugins.stream()
                .limit(1)
                .flatMap(best -> best.speedups().stream()
                        .map(each -> Decision.of(Precision.EXACT, standing("The plugin " + best.label(), each), each)));
        Stream<Decision> ofLibrary = Stream.of(forExactTimers(), forLateTimers())
                .filter(row -> !row.speedups().isEmpty()
                        || (plugins.isEmpty() && !speedups().isEmpty()));
        return Stream.concat(ofPlugin, ofLibrary).toList();
    }

    /** What the rows leave unsaid. */
    List<String> paragraphs() {
        List<String> paragraphs = new ArrayList<>(List.of(disturbance()));
        paragraphs.addAll(PluginStanding.paragraphs(plugins));
        if (plugins.isEmpty() && speedups().isEmpty()) {
            paragraphs.add(subject.map(name -> "This run has no finished comparison of " + name
                            + (hasPeers ? " with a peer." : " with another queue."))
                    .orElseGet(() -> "This run leaves out " + Subjects.DEFAULT + ", the default queue." + winners()));
        }
        subject.ifPresent(name -> {
            Stream.of(name, late.subject())
                    .distinct()
                    .forEach(each -> paragraphs.add(ComparisonResult.failures(comparisons, each)));
            String others = otherQueues(name, exact.isEmpty() ? Rivals.LIBRARY : Rivals.LIBRARY.exactOnes())
                    + (late.subject().equals(name) ? "" : otherQueues(late.subject(), Rivals.LIBRARY));
            paragraphs.add(
                    yardsticks() + others + Baselines.fifoList(comparisons, name) + Baselines.floor(comparisons, name));
        });
        return paragraphs.stream()
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private static Speedups answer(List<ComparisonResult> comparisons, Optional<Headlines.Question> question) {
        return question.map(asked -> Speedups.of(comparisons, asked)).orElse(Speedups.NONE);
    }

    private Decision forExactTimers() {
        return Decision.of(
                Precision.EXACT,
                exact.isEmpty()
                        ? "This run does not compare " + Subjects.DEFAULT + " with another exact queue."
                        : advice(exact),
                exact);
    }

    /** An exact queue is no fair match for rivals with a tick, so its figures against them carry no advice. */
    private Decision forLateTimers() {
        String missing = "This run does not compare " + Subjects.DEFAULT + "[tick=2ms] with a peer";
        if (late.isEmpty() || late.all().equals(exact.all())) {
            return Decision.of(Precision.MILLISECOND, missing + ".", Speedups.NONE);
        }
        return Decision.of(
                Precision.MILLISECOND,
                late.worst().subject().isExact()
                        ? missing + ". These figures are for " + late.subject()
                                + ", which is exact and so has a harder job."
                        : advice(late),
                late);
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
        String name = speedups.subject();
        if (!plugins.isEmpty()) {
            return standing("For comparison, " + name, speedups);
        }
        if (Variant.parse(name).base().equals(Subjects.DEFAULT)) {
            name += ", the default queue"
                    + (speedups.worst().subject().isExact()
                            ? ""
                            : " with a tick of " + ComparisonResult.resolution(comparisons, name));
        }
        Optional<String> doubt = doubt(speedups);
        if (doubt.isPresent()) {
            return "This run is too " + doubt.get() + " to recommend a queue, so its figures are only a first look at "
                    + name + ".";
        }
        if (ComparisonResult.failures(comparisons, speedups.subject()).isEmpty()) {
            if (speedups.isAhead()) {
                return "Use " + name + ".";
            }
            if (speedups.equals(late) && importable().filter(Speedups::isAhead).isPresent()) {
                return "Use " + name + ". It is ahead of the peers that can be imported.";
            }
        }
        return "This run " + (speedups.isBehind() ? "speaks against " : "gives no clear advice for or against ") + name
                + ".";
    }

    /** In a run about a plugin, the rows say who is ahead and recommend nothing. */
    private String standing(String who, Speedups speedups) {
        String place =
                speedups.isAhead() ? "ahead of" : speedups.isBehind() ? "behind" : "not clearly ahead of or behind";
        return who
                + doubt(speedups)
                        .map(doubt -> " is not judged, because the run is too " + doubt + ".")
                        .orElse(" is " + place + " " + speedups.rival() + ".");
    }

    /** Why the run cannot be trusted with a verdict, as a word that follows "too". */
    private Optional<String> doubt(Speedups speedups) {
        if (!speedups.canJudge()) {
            return Optional.of("short");
        }
        return disturbed().size() >= TOO_DISTURBED * comparisons.size() ? Optional.of("disturbed") : Optional.empty();
    }

    /** The queue with a tick against the peers that a program can use, if every comparison has one and some best peer is not among them. */
    private Optional<Speedups> importable() {
        return Optional.of(Speedups.of(comparisons, late.subject(), Rivals.IMPORTABLE_PEERS))
                .filter(some ->
                        some.all().size() == late.all().size() && !some.all().equals(late.all()))
                .filter(some -> !some.worst().subject().isExact());
    }

    /** Which of the peers that measured best cannot be imported, and how the library stands without them. */
    private String yardsticks() {
        return late.all().stream()
                        .flatMap(each ->
                                Imports.obstacle(each.comparison(), each.rival().name()).stream())
                        .distinct()
                        .collect(Collectors.joining(" "))
                + importable()
                        .map(some -> " " + some.subject() + " " + some.speed() + ".")
                        .orElse("");
    }

    /** Where the library's other queues beat one that is featured. */
    private String otherQueues(String name, Rivals rivals) {
        Speedups library = Speedups.of(comparisons, name, rivals);
        int lost = library.with(Outcome.SLOWER).size();
        return hasPeers && lost > 0
                ? " Against the library's other " + (library.worst().subject().isExact() ? "exact " : "") + "queues, "
                        + name + " loses " + lost + " of "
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
