package dev.timerlab.bench.method;

import dev.timerlab.bench.Collector;
import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.virtual.BlockJob;
import dev.timerlab.bench.harness.virtual.TimingJob;
import dev.timerlab.bench.harness.virtual.VirtualJob;
import dev.timerlab.bench.matrix.Matrix;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.result.Cell;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Comparison;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Outcome;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Ranking;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks the matrix's method with real runs, and prints what it finds. docs/method.md has the commands and the results. */
public final class MethodCheck {
    private static final String OURS = "radix-wheel";
    private static final List<String> PEERS = List.of("netty-heap", "caffeine-wheel");
    private static final int BLOCKS = 4;

    private MethodCheck() {}

    public static void main(String[] arguments) throws IOException {
        Path dir = Path.of(arguments[1]);
        switch (arguments[0]) {
            case "gap" -> knownGap(dir, Double.parseDouble(arguments[2]), Integer.parseInt(arguments[3]));
            case "build" -> System.out.println(SlowedQueue.build(Double.parseDouble(arguments[2]), dir));
            case "repeat" -> repeatability(new RunFolder(dir).read(), new RunFolder(Path.of(arguments[2])).read());
            case "blocks" ->
                blocks(new RunFolder(dir).read(), Integer.parseInt(arguments[2]), Integer.parseInt(arguments[3]));
            default -> throw new IllegalArgumentException(arguments[0]);
        }
    }

    /** Enters the default queue twice in each of the quick preset's comparisons, the second time slowed by a share. */
    private static void knownGap(Path dir, double share, int runs) throws IOException {
        Path plain = SlowedQueue.build(0, dir.resolve("plain"));
        Path slowed = SlowedQueue.build(share, dir.resolve("slowed"));
        Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
        List<Double> ratios = new ArrayList<>();
        for (int seed = 1; seed <= runs; seed++) {
            Request request =
                    Request.preset("quick").queues(OURS).seed(seed).race(plain, slowed, Timing.DEFAULT_MARGIN);
            Run run = Matrix.run(request, dir.resolve("run-" + seed));
            for (List<CellResult> pair : run.byComparison().values()) {
                outcomes.merge(Ranking.of(run.info().plan(), pair).outcome(pair.get(1), pair.get(0)), 1, Integer::sum);
                ratios.add(pair.get(1).over(pair.get(0)).value());
            }
        }
        System.out.printf(
                "The second subject was %s, at a mean ratio of %.3f%n",
                outcomes, Estimate.of(ratios).value());
    }

    /** Two runs of one plan: the width of their intervals, how far their ratios differ, and whether they contradict each other. */
    private static void repeatability(Run first, Run second) {
        List<Double> differences = new ArrayList<>();
        int opposite = 0;
        for (Comparison comparison : first.byComparison().keySet()) {
            Ranking one = ranking(first, comparison);
            Ranking other = ranking(second, comparison);
            for (CellResult above : one.field()) {
                for (CellResult below : one.field()) {
                    CellResult aboveAgain = cell(second, comparison, above.name());
                    CellResult belowAgain = cell(second, comparison, below.name());
                    if (one.outcome(above, below) == Outcome.FASTER
                            && other.outcome(aboveAgain, belowAgain) == Outcome.SLOWER) {
                        System.out.println("Opposite verdicts: " + above.cell().label() + " against " + below.name());
                        opposite++;
                    }
                    if (below.equals(one.field().get(0)) && !above.equals(below)) {
                        differences.add(Math.abs(above.ratioTo(below).log()
                                - aboveAgain.ratioTo(belowAgain).log()));
                    }
                }
            }
        }
        for (Run run : List.of(first, second)) {
            List<Ranking> rankings = run.byComparison().keySet().stream()
                    .map(each -> ranking(run, each))
                    .toList();
            System.out.printf(
                    "Median interval of a ratio to the best: %.1f%%; exact: %s; at 1 ms: %s%n",
                    medianPercent(rankings.stream()
                            .flatMap(ranking -> ranking.field().stream()
                                    .skip(1)
                                    .map(result ->
                                            result.over(ranking.field().get(0)).logRadius()))),
                    verdicts(rankings, Ranking.EXACT_NS),
                    verdicts(rankings, Ranking.MILLISECOND_NS));
        }
        System.out.printf(
                "Ratios differ by a median of %.1f%%; %d pairs have opposite verdicts%n",
                medianPercent(differences.stream()), opposite);
    }

    /** Sets a run's ratios at one size beside those from long blocks, in JVMs that are fresh or have aged for some seconds. */
    private static void blocks(Run run, int size, int ageSeconds) {
        List<Group> groups = run.info().plan().groups().stream()
                .filter(group -> group.comparison().size() == size
                        && !group.comparison().workload().equals("nginx"))
                .toList();
        Map<Cell, ChildJvm> jvms = new LinkedHashMap<>();
        for (Group group : groups) {
            List<String> flags = ageSeconds == 0
                    ? group.jvmFlags()
                    : Collector.G1.jvmFlags(Collector.heapMegabytes(group.jvmFlags()));
            for (Cell cell : group.cells()) {
                if (cell.queue().equals(OURS) || PEERS.contains(cell.queue())) {
                    VirtualJob job =
                            new VirtualJob(cell.queue(), cell.comparison().workload(), null, size, 1, "");
                    jvms.put(cell, new ChildJvm(flags, new BlockJob(job, ageSeconds), Duration.ofHours(1)));
                }
            }
        }
        jvms.values().forEach(MethodCheck::answer);
        Map<Cell, List<Double>> blocks = new HashMap<>();
        for (Group group : groups) {
            for (int block = 0; block < BLOCKS; block++) {
                group.cells().stream().filter(jvms::containsKey).forEach(cell -> {
                    jvms.get(cell).send(TimingJob.Turn.YOURS);
                    blocks.computeIfAbsent(cell, any -> new ArrayList<>()).add(answer(jvms.get(cell)));
                });
            }
        }
        jvms.values().forEach(ChildJvm::close);
        for (String peer : PEERS) {
            List<Double> biases = new ArrayList<>();
            for (Group group : groups) {
                Comparison comparison = group.comparison();
                double ours =
                        Estimate.of(blocks.get(new Cell(OURS, comparison))).value();
                double theirs =
                        Estimate.of(blocks.get(new Cell(peer, comparison))).value();
                double inSlices = cell(run, comparison, peer)
                        .over(cell(run, comparison, OURS))
                        .value();
                biases.add(inSlices / (theirs / ours));
                System.out.printf(
                        "%s over %s on %s: %.2f in the run, %.2f in blocks (%.0f and %.0f ns)%n",
                        peer, OURS, comparison.label(), inSlices, theirs / ours, theirs, ours);
            }
            System.out.printf(
                    "%s: the run's ratios are %.2f times those in blocks%n",
                    peer, Estimate.of(biases).value());
        }
    }

    private static double answer(ChildJvm jvm) {
        Answer<Double> answer = jvm.receive(Double.class);
        if (answer instanceof Answer.Given<Double> given) {
            return given.value();
        }
        throw new IllegalStateException(answer.toString());
    }

    private static Ranking ranking(Run run, Comparison comparison) {
        return Ranking.of(run.info().plan(), run.byComparison().get(comparison));
    }

    private static CellResult cell(Run run, Comparison comparison, String subject) {
        return run.byComparison().get(comparison).stream()
                .filter(result -> result.name().equals(subject))
                .findFirst()
                .orElseThrow();
    }

    private static Map<Outcome, Long> verdicts(List<Ranking> rankings, long resolutionNs) {
        return rankings.stream()
                .flatMap(ranking -> ranking.within(resolutionNs).verdict().stream())
                .collect(Collectors.groupingBy(outcome -> outcome, TreeMap::new, Collectors.counting()));
    }

    private static double medianPercent(Stream<Double> logs) {
        List<Double> sorted = logs.sorted().toList();
        return 100 * Math.expm1(sorted.get(sorted.size() / 2));
    }
}
