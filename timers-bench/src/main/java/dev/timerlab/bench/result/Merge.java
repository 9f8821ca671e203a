package dev.timerlab.bench.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.SubjectInfo;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.result.PartialComparison.Source;
import dev.timerlab.bench.result.RunInfo.Part;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Shards, or other runs of one build, as one whole run. The cells of an absent shard are pending in it. */
public final class Merge {
    private final List<Source> sources;
    private final Map<Comparison, PartialComparison> shares = new LinkedHashMap<>();

    /** Reads one or more folders, in any order. Throws a {@link BadInputException} if one is damaged or two clash. */
    public Merge(List<Path> dirs) {
        sources = dirs.stream()
                .map(RunFolder::new)
                .map(folder -> new Source(folder, folder.read()))
                .sorted(Comparator.<Source>comparingInt(
                                source -> -source.plan().allGroups().size())
                        .thenComparingInt(source -> source.plan().shard().index())
                        .thenComparing(source -> source.run().info().started()))
                .toList();
        MergeRules.refuse(sources);
        for (Source source : sources) {
            source.shares()
                    .forEach(share -> shares.merge(share.group().comparison(), share, PartialComparison::further));
        }
    }

    /** The whole. */
    public Run run() {
        RunInfo first = sources.get(0).run().info();
        if (sources.stream()
                        .allMatch(source -> source.run().equals(sources.get(0).run()))
                && first.plan().shard().count() == 1) {
            return sources.get(0).run();
        }
        List<WorkloadInfo> workloads = union(source -> source.plan().workloads(), WorkloadInfo::name);
        List<String> order = workloads.stream().map(WorkloadInfo::name).toList();
        List<PartialComparison> ordered = shares.values().stream()
                .sorted(Comparator.comparing(
                        share -> share.group().comparison(),
                        Comparator.comparing(Comparison::gc)
                                .thenComparingInt(comparison -> order.indexOf(comparison.workload()))
                                .thenComparingInt(Comparison::size)))
                .toList();
        Plan plan = new Plan(
                String.join(
                        " + ", union(source -> List.of(source.plan().preset().split(" \\+ ", -1)), preset -> preset)),
                first.plan().method(),
                first.plan().seed(),
                union(source -> source.plan().subjects(), SubjectInfo::name),
                workloads,
                ordered.stream().map(PartialComparison::group).toList(),
                Plan.Shard.WHOLE);
        String started = Collections.min(
                sources.stream().map(source -> source.run().info().started()).toList());
        return new Run(
                new RunInfo(
                        first.kind(),
                        first.formatVersion(),
                        first.toolVersion(),
                        first.build(),
                        started,
                        first.machine(),
                        plan,
                        parts(ordered)),
                ordered.stream().flatMap(share -> share.cells().stream()).toList(),
                union(source -> source.run().profiles(), profile -> List.of(profile.workload(), profile.size())));
    }

    /** Stores the whole, and returns it. The folder may hold an earlier merge of the same runs, but no other run, and may not be an input. */
    public Run write(RunFolder target) {
        Run whole = run();
        if (sources.stream().anyMatch(source -> source.folder().isAt(target.dir()))) {
            throw new BadInputException(target.dir() + " is one of the runs to merge; choose another folder for --out");
        }
        JmhResults jmh = new JmhResults();
        for (Source source : sources) {
            jmh.addAll(
                    source.folder().readJmh(),
                    shares.values().stream()
                            .filter(share -> share.source().folder().equals(source.folder()))
                            .map(share -> share.group().comparison())
                            .collect(Collectors.toSet()));
        }
        return target.whileLocked(() -> {
            if (!target.describesRun()) {
                target.requireRoomFor(whole.info());
            } else if (!supersedes(new Source(target, target.read()), whole)) {
                throw new BadInputException(target.dir() + " holds a different run; choose another folder for --out");
            }
            shares.values().forEach(share -> share.copyRecordings(target));
            target.write(whole, jmh);
            return whole;
        });
    }

    /** A short digest of the whole: the same inputs always give the same one, and others another. */
    public String digest() {
        Run whole = run();
        String content = Json.write(whole.info())
                + (whole.info().kind() == RunKind.MATRIX ? ResultsCsv.write(whole) : LatencyCsv.write(whole));
        return UUID.nameUUIDFromBytes(content.getBytes(UTF_8)).toString().substring(0, 8);
    }

    private boolean supersedes(Source stored, Run whole) {
        RunInfo info = stored.run().info();
        return (info.equals(whole.info()) || !info.parts().isEmpty())
                && stored.shares().stream().allMatch(earlier -> {
                    PartialComparison later = shares.get(earlier.group().comparison());
                    return later != null && later.covers(earlier);
                });
    }

    private static List<Part> parts(List<PartialComparison> shares) {
        Map<Part, List<Comparison>> places = new LinkedHashMap<>();
        for (PartialComparison share : shares) {
            if (share.isBegun()) {
                Part part = share.source().run().info().partOf(share.group().comparison());
                places.computeIfAbsent(new Part(part.started(), part.machine(), List.of()), any -> new ArrayList<>())
                        .add(share.group().comparison());
            }
        }
        return places.entrySet().stream()
                .map(place -> new Part(place.getKey().started(), place.getKey().machine(), place.getValue()))
                .toList();
    }

    /** The first item with each key. */
    private <T> List<T> union(Function<Source, List<T>> items, Function<T, Object> key) {
        Map<Object, T> firsts = new LinkedHashMap<>();
        sources.forEach(source -> items.apply(source).forEach(item -> firsts.putIfAbsent(key.apply(item), item)));
        return List.copyOf(firsts.values());
    }
}
