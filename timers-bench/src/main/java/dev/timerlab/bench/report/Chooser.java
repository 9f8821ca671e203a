package dev.timerlab.bench.report;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.harness.subject.LibraryQueue;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Ranking;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Every ranking that the page's chooser can show, worked out here so that the page's script decides nothing. */
final class Chooser {
    private Chooser() {}

    /** The choices of lateness are the resolutions that the run's subjects have. Empty without comparisons. */
    static String json(List<ComparisonResult> comparisons) {
        ObjectNode root = new JsonMapper().createObjectNode();
        ArrayNode latenesses = root.putArray("latenesses");
        resolutions(comparisons)
                .forEach(ns -> latenesses
                        .addObject()
                        .put("ns", ns)
                        .put(
                                "label",
                                ns == Ranking.EXACT_NS
                                        ? "None: timers must be exact"
                                        : "Up to " + Units.duration((double) ns)));
        ArrayNode all = root.putArray("comparisons");
        for (ComparisonResult comparison : comparisons) {
            ObjectNode node = all.addObject()
                    .put("workload", comparison.workload())
                    .put("timers", Units.count(comparison.size()))
                    .put("runtime", comparison.runtime());
            ArrayNode entries = node.putArray("entries");
            comparison
                    .ranking()
                    .field()
                    .forEach(cell -> entries.addObject()
                            .put("name", cell.name())
                            .put("ns", (float) cell.cost().value())
                            .put("cost", Units.number(cell.cost().value()))
                            .put("interval", Verdict.interval(cell.cost(), Units::number))
                            .put("colour", comparison.look(cell.name()).css()));
            ArrayNode answers = node.putArray("answers");
            resolutions(List.of(comparison)).forEach(ns -> answer(answers.addObject(), comparison, ns));
        }
        return comparisons.isEmpty() ? "" : root.toString();
    }

    private static void answer(ObjectNode answer, ComparisonResult comparison, long latenessNs) {
        Verdict verdict = new Verdict(comparison, comparison.ranking().within(latenessNs));
        List<CellResult> field = verdict.ranking().field();
        answer.put("latenessNs", latenessNs).put("verdict", verdict.sentence());
        Choice.of(
                        verdict.ranking().where(cell -> isBuildable(cell.name())),
                        comparison.info().plan())
                .ifPresent(choice -> answer.put("java", comment(choice, verdict) + "\n" + choice.java()));
        ArrayNode places = answer.putArray("places");
        field.forEach(cell -> places.addArray()
                .add(comparison.ranking().field().indexOf(cell))
                .add(Tables.ratio(cell.over(verdict.best()).value()).words())
                .add(
                        cell.equals(verdict.best())
                                ? ""
                                : verdict.ranking()
                                        .outcome(cell, verdict.best())
                                        .label()));
    }

    private static String comment(Choice choice, Verdict verdict) {
        String name = choice.queue().name();
        if (choice.queue().equals(verdict.best())) {
            return "// " + name + " has the lowest cost.";
        }
        if (choice.queue().equals(choice.ranking().field().get(0))) {
            return "// " + name + " has the lowest cost of the library's queues.";
        }
        return "// No queue of the library leads " + name + " by enough to be worth a change.";
    }

    /** Whether this library has the queue and takes its settings, which a stored run does not guarantee. */
    private static boolean isBuildable(String subject) {
        try {
            return TimerQueues.names().contains(Variant.parse(subject).base())
                    && !LibraryQueue.named(subject).java().isEmpty();
        } catch (BadInputException unknownSetting) {
            return false;
        }
    }

    private static LongStream resolutions(List<ComparisonResult> comparisons) {
        return LongStream.concat(
                        LongStream.of(Ranking.EXACT_NS),
                        comparisons.stream()
                                .flatMap(comparison -> comparison.ranking().field().stream())
                                .flatMap(cell -> Stream.ofNullable(cell.passes()))
                                .mapToLong(Passes::resolutionNs))
                .distinct()
                .sorted();
    }
}
