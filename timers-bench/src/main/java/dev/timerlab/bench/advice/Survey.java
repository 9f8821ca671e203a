package dev.timerlab.bench.advice;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.realtime.ServiceSetup;
import dev.timerlab.bench.harness.realtime.ServiceSetup.Design;
import dev.timerlab.bench.harness.realtime.TraceJob.Result;
import dev.timerlab.bench.harness.realtime.TraceLoad;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.result.Run;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The advice on one or more traces: it ranks them by what their timers cost, and times alternatives where that matters. */
public final class Survey {
    /** The most traces that are timed unless all are asked for, and the most that are listed. */
    private static final int MOST_RACES = 3;

    private static final int MOST_LISTED = 20;

    /** From this many services of a class on, a program seems to make them where it could share one. */
    private static final int TOO_MANY_SERVICES = 100;

    /**
     * How to advise.
     *
     * @param format that of the traces, or null to detect it
     * @param maxLateness how late a queue may fire a timer
     * @param full whether to time every trace that has an alternative, whatever its rate
     * @param dir a new folder for the runs of queues
     */
    public record Options(@Nullable String format, Duration maxLateness, boolean full, Path dir) {}

    private final Options options;
    private final PrintWriter progress;
    private final List<SurveyedTrace> ranked;
    private final double spanNs;
    private final Map<Path, Run> runs = new LinkedHashMap<>();
    private final String text;

    private int races;
    private boolean failed;

    /**
     * Reads the traces and gives the advice, which takes a minute or two for each trace that is timed.
     *
     * @param paths trace files, or folders of recordings
     * @throws BadInputException if a trace cannot be read, or the folder holds a run
     */
    public Survey(List<Path> paths, Options options, PrintWriter progress) {
        this.options = options;
        this.progress = progress;
        Advisor.requireUnused(options.dir());
        List<SurveyedTrace> traces =
                TraceFiles.read(paths, options.format(), warning -> progress.println("timerlab: warning: " + warning));
        spanNs = traces.stream()
                .mapToDouble(trace -> trace.description().durationNs())
                .max()
                .orElseThrow();
        ranked = traces.stream()
                .sorted(Comparator.comparingDouble((SurveyedTrace trace) -> trace.cores(spanNs))
                        .reversed())
                .toList();
        text = ranked.size() == 1 ? onOne(ranked.get(0)) : onSeveral();
    }

    /** The whole advice, for a person. */
    public String text() {
        return text;
    }

    /** The runs in which queues were timed, by their folders. */
    public Map<Path, Run> runs() {
        return runs;
    }

    public boolean timedAnything() {
        return races > 0;
    }

    /** Whether something that should have been timed could not be. */
    public boolean hasFailed() {
        return failed || runs.values().stream().anyMatch(Run::hasFailed);
    }

    private String onOne(SurveyedTrace trace) {
        if (trace.service().takesAQueue() && isToBeTimed(trace)) {
            return raceQueues(trace, options.dir());
        }
        String title = trace.service().simpleName().isEmpty() ? "" : Terminal.wrap(trace.title()) + "\n";
        return title + section(trace) + "\nThe trace, " + Terminal.oneLine(trace.name()) + "\n"
                + trace.description().text();
    }

    private String onSeveral() {
        List<String> parts = new ArrayList<>(List.of(Terminal.wrap(headline()), table()));
        parts.addAll(duplicates());
        List<SurveyedTrace> notable = ranked.stream()
                .filter(trace ->
                        options.full() || trace.matters() || !trace.findings().isEmpty())
                .toList();
        for (SurveyedTrace trace :
                options.full() ? notable : notable.stream().limit(MOST_LISTED).toList()) {
            parts.add(Terminal.wrap((ranked.indexOf(trace) + 1) + ". ", trace.title()) + section(trace));
        }
        // The reason that a service cannot be replaced is given once, also for those that have no section.
        ranked.stream()
                .filter(trace -> !trace.hasAlternative())
                .collect(Collectors.groupingBy(
                        trace -> trace.service().whyIrreplaceable(), LinkedHashMap::new, Collectors.toList()))
                .forEach((why, alike) -> {
                    if (alike.stream().noneMatch(notable::contains)) {
                        String others = alike.size() == 1 ? "" : ", and " + (alike.size() - 1) + " more like it";
                        parts.add(Terminal.wrap(alike.get(0).title() + others + ". " + why.orElseThrow()));
                    }
                });
        return String.join("\n", parts);
    }

    private String headline() {
        long mattering = ranked.stream().filter(SurveyedTrace::matters).count();
        String estimate = " The CPU figures in this table are estimates, at "
                + Units.duration(SurveyedTrace.NANOS_PER_EVENT) + " per schedule, cancel or firing.";
        return mattering == 0
                ? "Timers do not matter at the recorded rate: none of the " + Units.count(ranked.size(), "service")
                        + " takes 1% of a core in its busiest second."
                        + (options.full() ? "" : " Nothing was timed; --full times them all the same.") + estimate
                : "Timers take 1% of a core or more in the busiest second of " + mattering + " of the "
                        + Units.count(ranked.size(), "service") + "." + estimate;
    }

    private String table() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("", "trace", "thread", "operations", "peak live", "mean CPU", "peak CPU"));
        for (SurveyedTrace trace : ranked.subList(0, Math.min(MOST_LISTED, ranked.size()))) {
            rows.add(List.of(
                    rows.size() + ".",
                    trace.name(),
                    trace.service().thread(),
                    Units.count(trace.description().operations()),
                    Units.count(trace.description().live().peak()),
                    Units.rate(100 * trace.cores(spanNs)) + "%",
                    Units.rate(100 * trace.peakCores()) + "%"));
        }
        int more = ranked.size() - MOST_LISTED;
        return Terminal.table(rows, 3) + (more > 0 ? Units.count(more) + " more cost less.\n" : "");
    }

    private List<String> duplicates() {
        return ranked.stream()
                .filter(trace -> trace.hasAlternative() && !trace.service().takesAQueue())
                .collect(Collectors.groupingBy(
                        trace -> trace.service().simpleName(), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(count -> count.getValue() >= TOO_MANY_SERVICES)
                .map(count -> Terminal.wrap("The program made " + Units.count(count.getValue()) + " instances of "
                        + count.getKey() + ", each with a thread of its own. One can serve them all."))
                .toList();
    }

    private String section(SurveyedTrace trace) {
        return Terminal.wrap(trace.impact())
                + trace.findings().stream()
                        .map(finding -> Terminal.wrap("Problem: ", finding))
                        .collect(Collectors.joining())
                + alternative(trace);
    }

    private String alternative(SurveyedTrace trace) {
        if (!trace.hasAlternative()) {
            return Terminal.wrap(trace.service().whyIrreplaceable().orElseThrow());
        }
        if (isToBeTimed(trace)) {
            return trace.service().takesAQueue()
                    ? raceQueues(trace, options.dir().resolve("trace-" + (ranked.indexOf(trace) + 1)))
                    : raceDropIn(trace);
        }
        String untimed = "Nothing was timed; --full does that. ";
        return trace.service().takesAQueue()
                ? Terminal.wrap(untimed
                                + "There is no need to change a queue that works. In new code, take the default.")
                        + "\nRecommended: " + Subjects.DEFAULT + "\n\n    " + Choice.java(Subjects.DEFAULT) + "\n"
                : Terminal.wrap(untimed + "The drop-in for this service is:") + "\n    "
                        + trace.service().dropInJava() + "\n";
    }

    private boolean isToBeTimed(SurveyedTrace trace) {
        return options.full() || (trace.matters() && races < MOST_RACES);
    }

    private String raceQueues(SurveyedTrace trace, Path dir) {
        races++;
        Advice advice = Advisor.advise(trace.name(), trace.trace(), options.maxLateness(), dir, progress);
        runs.put(dir, advice.run());
        return advice.text();
    }

    private String raceDropIn(SurveyedTrace trace) {
        races++;
        progress.println("Timing " + Terminal.oneLine(trace.name()) + " beside its drop-in, for a minute or two");
        TraceLoad load = TraceLoad.busiestOf(trace.trace());
        List<ServiceSetup> entrants =
                DropInRace.entrants(trace.service().setup(), trace.description().cancels() > 0);
        Answer<Map<Design, List<Result>>> answer = DropInRace.run(entrants, load, progress);
        if (answer instanceof Answer.Given<Map<Design, List<Result>>> given) {
            return new DropInAdvice(
                            trace.service(),
                            given.value(),
                            load.operations(),
                            trace.description().fires() > 0)
                    .text();
        }
        failed = true;
        return Terminal.wrap("It could not be timed: " + ((Answer.Ended<?>) answer).detail() + ".");
    }
}
