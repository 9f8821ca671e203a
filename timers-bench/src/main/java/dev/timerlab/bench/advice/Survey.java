package dev.timerlab.bench.advice;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.WholeFiles;
import dev.timerlab.bench.advice.SurveyedService.Member;
import dev.timerlab.bench.advice.TraceProfiler.Profile;
import dev.timerlab.bench.advice.profile.CpuEstimate;
import dev.timerlab.bench.record.RecordingFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one pass over some traces shows: their services, what is wrong with each, and what they cost together. */
public final class Survey {
    private static final Pattern TRACE_NAME = Pattern.compile("(?i)[^.].*\\.csv(\\.gz|\\.zst)?");
    private static final int MOST_FILES = 100_000;

    /** Each of a thousand traces may note the same warning. */
    private static final int MOST_WARNINGS = 10;

    /** A service with its findings, and its share of a core in its busiest second. */
    record Entry(SurveyedService surveyed, List<Finding> findings, double peakCores) {
        boolean matters() {
            return peakCores >= CpuEstimate.NOTICEABLE;
        }

        /** A trace that is incomplete is no fault of its service. */
        boolean isUnwell() {
            return findings.stream().anyMatch(finding -> finding.kind() != Finding.Kind.INCOMPLETE);
        }
    }

    private final @Nullable String format;
    private final Consumer<String> warnings;
    private final Map<List<String>, SurveyedService> services = new LinkedHashMap<>();
    private final Set<String> notRecorded = new TreeSet<>();
    private final Set<String> gaps = new LinkedHashSet<>();
    private final CpuEstimate cpu = new CpuEstimate();
    private final double spanNanos;
    private final List<Entry> entries;

    private int warned;

    /**
     * Reads traces.
     *
     * @param paths trace files, or folders of recordings
     * @param format that of the traces, or null to detect it
     * @throws BadInputException if a trace that was named cannot be read, or a folder has neither a trace nor a recording
     */
    public Survey(List<Path> paths, @Nullable String format, Consumer<String> warnings) {
        this.format = format;
        this.warnings = warning -> {
            if (++warned <= MOST_WARNINGS) {
                warnings.accept(warned < MOST_WARNINGS ? warning : warning + " (further warnings are left out)");
            }
        };
        for (Path path : paths.stream().distinct().toList()) {
            // Two folders of recordings have files of the same names.
            Function<Path, String> naming = file -> String.valueOf(paths.size() == 1 ? file.getFileName() : file);
            if (Files.isDirectory(path)) {
                readFolder(path, naming);
            } else {
                Advisor.requireTimers(path.toString(), read(naming.apply(path), path));
            }
        }
        services.values().forEach(service -> cpu.addAll(service.activity().cpu()));
        spanNanos = services.values().stream()
                .mapToLong(service -> service.activity().spanNanos())
                .max()
                .orElse(0);
        entries = diagnose();
    }

    /** Those with findings come first, and then the costliest. */
    List<Entry> entries() {
        return entries;
    }

    /** The frameworks with timers that the program had loaded, and that the agent does not record. */
    Set<String> notRecorded() {
        return notRecorded;
    }

    /** What the traces lack, each on its own or as a whole. */
    Set<String> gaps() {
        return gaps;
    }

    /** The length of the longest service's traces. */
    double spanNanos() {
        return spanNanos;
    }

    /** The share of a core that all the services together take in their busiest second. */
    double peakCores() {
        return cpu.peakCores(spanNanos);
    }

    double meanCores() {
        return cpu.meanCores(spanNanos);
    }

    boolean matters() {
        return peakCores() >= CpuEstimate.NOTICEABLE;
    }

    private void readFolder(Path folder, Function<Path, String> naming) {
        RecordingFolder recording = new RecordingFolder(folder);
        boolean found = recording.holdsRecording();
        for (Path file : list(folder)) {
            try {
                found |= read(naming.apply(file), file).schedules() > 0;
            } catch (BadInputException unreadable) {
                warnings.accept(unreadable.getMessage() + "; this file is left out");
                gaps.add("a file could not be read, and is left out");
            }
        }
        if (!found) {
            throw new BadInputException(folder + " holds no trace with timers, named *.csv or *.csv.gz");
        }
        gaps.addAll(recording.gaps());
        notRecorded.addAll(recording.notRecorded());
    }

    private TraceDescription read(String name, Path file) {
        TraceSource source = TraceSource.of(file, format, warnings);
        Profile profile = source.read(TraceProfiler::profile);
        notRecorded.addAll(profile.notes().notRecorded());
        if (profile.description().schedules() > 0) {
            Member member = new Member(name, source, profile);
            SurveyedService known = services.get(SurveyedService.keyOf(member));
            if (known == null) {
                services.put(SurveyedService.keyOf(member), new SurveyedService(member));
            } else {
                known.add(member);
            }
        }
        return profile.description();
    }

    /** What the recording as a whole lacks is missing from every service's picture. */
    private List<Entry> diagnose() {
        Map<String, Integer> siteless = new HashMap<>();
        for (SurveyedService each : services.values()) {
            if (each.service().site().isEmpty() && !each.service().takesAQueue()) {
                siteless.merge(each.service().className(), 1, Integer::sum);
            }
            each.gaps().addAll(gaps);
        }
        List<Entry> all = new ArrayList<>();
        for (SurveyedService each : services.values()) {
            gaps.addAll(each.gaps());
            // Of the services that have no site to join them, one carries the finding that there are too many.
            Integer alike = each.service().site().isEmpty()
                    ? siteless.remove(each.service().className())
                    : null;
            all.add(new Entry(
                    each,
                    Diagnosis.of(each, alike == null ? each.instances() : alike),
                    each.activity().cpu().peakCores(spanNanos)));
        }
        all.sort(Comparator.comparing((Entry entry) -> !entry.isUnwell())
                .thenComparing(entry -> entry.findings().isEmpty())
                .thenComparing(entry -> -entry.peakCores()));
        return List.copyOf(all);
    }

    private static List<Path> list(Path folder) {
        try (Stream<Path> all = Files.list(folder)) {
            List<Path> files = all.filter(file -> TRACE_NAME
                            .matcher(String.valueOf(file.getFileName()))
                            .matches())
                    .filter(Files::isRegularFile)
                    .limit(MOST_FILES + 1)
                    .sorted()
                    .toList();
            if (files.size() > MOST_FILES) {
                throw new BadInputException(folder + " holds more than " + Units.count(MOST_FILES, "trace"));
            }
            return files;
        } catch (IOException problem) {
            throw new BadInputException("cannot read " + folder + ": " + WholeFiles.reason(problem), problem);
        }
    }
}
