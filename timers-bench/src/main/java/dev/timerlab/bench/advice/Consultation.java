package dev.timerlab.bench.advice;

import dev.timerlab.Deadlines;
import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.advice.Survey.Entry;
import dev.timerlab.bench.advice.profile.Activity;
import dev.timerlab.bench.advice.profile.CpuEstimate;
import dev.timerlab.bench.advice.profile.RecordedService;
import dev.timerlab.bench.harness.realtime.ServiceSetup;
import dev.timerlab.bench.harness.realtime.TraceLoad;
import dev.timerlab.bench.matrix.Matrix;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.Status;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Times the alternatives to the services of a {@link Survey} that cost enough for it to matter. */
public final class Consultation {
    /** The most services that are timed, unless all are asked for. */
    private static final int MOST_RACES = 3;

    /** Which services are timed. */
    public enum Races {
        NONE,
        WHERE_IT_MATTERS,
        ALL
    }

    /**
     * How to advise.
     *
     * @param maxLateness how late a queue may fire a timer
     * @param plugin a jar whose queues are timed too, on the costliest trace at least
     * @param dir a new folder for the runs
     */
    public record Options(
            Races races, Duration maxLateness, @Nullable Path plugin, Path dir) {}

    /**
     * What a race showed.
     *
     * @param verdict what the terminal shows
     * @param details what only the advice's file has
     * @param java the line to write, if there is one to change
     */
    record Remedy(String verdict, String details, Optional<String> java) {
        /** The verdict's opening sentences, without its code and its figures. */
        String decision() {
            return verdict.lines()
                    .takeWhile(line -> !line.startsWith(" "))
                    .collect(Collectors.joining(" "))
                    .strip();
        }
    }

    private final Survey survey;
    private final Options options;
    private final PrintWriter progress;
    private final Map<Entry, Remedy> remedies = new HashMap<>();
    private final Map<Path, Run> queueRuns = new LinkedHashMap<>();

    private boolean failed;

    /** Runs the races, which take a minute or two each. */
    public Consultation(Survey survey, Options options, PrintWriter progress) {
        this.survey = survey;
        this.options = options;
        this.progress = progress;
        List<Entry> byCost = survey.entries().stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.peakCores()))
                .toList();
        for (Entry entry : byCost) {
            RecordedService service = entry.surveyed().service();
            boolean wanted = options.races() == Races.ALL
                    || (options.races() == Races.WHERE_IT_MATTERS
                            && entry.surveyed().busiest().peakCores() >= CpuEstimate.NOTICEABLE
                            && remedies.size() < MOST_RACES);
            if (options.plugin() != null ? wanted || remedies.isEmpty() : wanted && service.takesAQueue()) {
                remedies.put(entry, raceQueues(entry));
            } else if (wanted && new DropIns(service).whyNone().isEmpty()) {
                remedies.put(entry, raceDropIns(entry));
            }
        }
    }

    /** The runs in which queues were timed, by their folders. */
    public Map<Path, Run> queueRuns() {
        return queueRuns;
    }

    public boolean timedAnything() {
        return !remedies.isEmpty();
    }

    /** Whether something that should have been timed could not be. */
    public boolean hasFailed() {
        return failed || queueRuns.values().stream().anyMatch(Run::hasFailed);
    }

    Survey survey() {
        return survey;
    }

    boolean isFull() {
        return options.races() == Races.ALL;
    }

    Optional<Remedy> remedy(Entry entry) {
        return Optional.ofNullable(remedies.get(entry));
    }

    private Remedy raceQueues(Entry entry) {
        SurveyedService.Member trace = entry.surveyed().busiest();
        Path dir = survey.entries().size() == 1 ? options.dir() : folderOf(entry);
        QueueAdviceText advice = Advisor.race(
                trace.name(),
                trace.source(),
                trace.profile().description(),
                options.maxLateness(),
                options.plugin(),
                request -> Matrix.run(request, dir, progress));
        queueRuns.put(dir, advice.run());
        return new Remedy(
                advice.verdict(), advice.details(), Optional.of(advice.choice().java()));
    }

    private Remedy raceDropIns(Entry entry) {
        SurveyedService.Member trace = entry.surveyed().busiest();
        TraceDescription description = trace.profile().description();
        Activity activity = trace.profile().activity();
        CpuEstimate.SteadyPart part = activity.cpu().steadyPart();
        long latest = Deadlines.after(activity.lastSet(), TraceLoad.WINDOW.negated());
        long start = Math.max(activity.start(), Math.min(part.middle(), latest));
        TraceLoad load = trace.source().read(rows -> TraceLoad.of(rows.events(), start, part.isSteady()));
        DropIns dropIns = new DropIns(entry.surveyed().service());
        List<ServiceSetup> entrants = dropIns.entrants(description.cancels() > 0, options.maxLateness());
        Run run = Matrix.raceDropIns(trace.name(), entrants, load, new RunFolder(folderOf(entry)), progress);
        Optional<CellResult> broken = run.cells().stream()
                .filter(result -> result.status() != Status.OK)
                .findFirst();
        if (broken.isPresent()) {
            failed = true;
            String text = Terminal.wrap("It could not be timed: " + broken.get().detail() + ". Its drop-in is:");
            return new Remedy(text + "    " + dropIns.java() + "\n", "", Optional.empty());
        }
        DropInAdvice advice = new DropInAdvice(entrants, run, description.fires() > 0);
        return new Remedy(advice.verdict(), advice.details(), advice.java());
    }

    private Path folderOf(Entry entry) {
        return options.dir().resolve("trace-" + (survey.entries().indexOf(entry) + 1));
    }
}
