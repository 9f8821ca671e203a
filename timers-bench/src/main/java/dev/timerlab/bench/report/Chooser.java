package dev.timerlab.bench.report;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Ranking;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Every ranking that the page's chooser can show, worked out here so that the page's script decides nothing. */
final class Chooser {
    private Chooser() {}

    /** The choices of lateness are the resolutions that the run's subjects have. Empty without comparisons. */
    static String json(List<ComparisonResult> comparisons) {
        ObjectNode root = new JsonMapper().createObjectNode();
        ArrayNode latenesses = root.putArray("latenesses");
        resolutions(comparisons.stream().flatMap(each -> each.ranking().field().stream()))
                .forEach(ns -> latenesses
                        .addObject()
                        .put("ns", ns)
                        .put(
                                "label",
                                ns == Ranking.EXACT_NS
                                        ? "None: timers must be exact"
                                        : "Up to " + Units.duration((double) ns)));
        List<CellResult> winners = winners(comparisons);
        ArrayNode all = root.putArray("comparisons");
        for (ComparisonResult comparison : comparisons) {
            ObjectNode node = all.addObject()
                    .put("workload", comparison.workload())
                    .put("timers", Units.count(comparison.size()))
                    .put("collector", comparison.key().collector())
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
            List<CellResult> absent = winners.stream()
                    .filter(winner -> comparison.ranking().field().stream()
                            .noneMatch(cell -> cell.name().equals(winner.name())))
                    .toList();
            resolutions(Stream.concat(comparison.ranking().field().stream(), absent.stream()))
                    .forEach(ns -> answer(answers.addObject(), comparison, ns, absent));
        }
        return comparisons.isEmpty() ? "" : root.toString();
    }

    /** The cells that measured best in their comparison at some lateness. */
    private static List<CellResult> winners(List<ComparisonResult> comparisons) {
        return comparisons.stream()
                .map(ComparisonResult::ranking)
                .flatMap(ranking -> resolutions(ranking.field().stream())
                        .mapToObj(ns -> ranking.within(ns).leaders())
                        .flatMap(leaders -> leaders.stream().limit(1)))
                .toList();
    }

    /** @param absent the winners of other comparisons that have no result in this one */
    private static void answer(
            ObjectNode answer, ComparisonResult comparison, long latenessNs, List<CellResult> absent) {
        Verdict verdict = new Verdict(comparison, comparison.ranking().within(latenessNs));
        List<CellResult> field = verdict.ranking().field();
        answer.put("latenessNs", latenessNs).put("verdict", verdict.sentence());
        List<String> rivals = absent.stream()
                .filter(winner -> Choice.passes(winner).resolutionNs() <= latenessNs)
                .map(CellResult::name)
                .distinct()
                .toList();
        Stream<String> unusable =
                field.stream().limit(1).flatMap(best -> Imports.obstacle(comparison, best.name()).stream());
        String notRun = rivals.isEmpty()
                ? ""
                : " " + Units.list(rivals) + " measured best elsewhere in this run, but "
                        + (rivals.size() == 1 ? "has" : "have") + " no result here.";
        answer.put("caveats", (unusable.collect(Collectors.joining()) + notRun).strip());
        Choice.of(
                        verdict.ranking()
                                .where(cell -> Choice.expression(cell.name()).isPresent()),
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

    private static LongStream resolutions(Stream<CellResult> ranked) {
        return LongStream.concat(
                        LongStream.of(Ranking.EXACT_NS),
                        ranked.map(Choice::passes).mapToLong(Passes::resolutionNs))
                .distinct()
                .sorted();
    }
}
