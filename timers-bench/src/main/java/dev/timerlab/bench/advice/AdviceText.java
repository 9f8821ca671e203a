package dev.timerlab.bench.advice;

import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.advice.Consultation.Remedy;
import dev.timerlab.bench.advice.Survey.Entry;
import dev.timerlab.bench.advice.profile.Activity;
import dev.timerlab.bench.advice.profile.CpuEstimate;
import dev.timerlab.bench.advice.profile.Origin;
import dev.timerlab.bench.advice.profile.RecordedService;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.report.Choice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The advice for a person. It leads with what is wrong, and a healthy service gets one line. */
public final class AdviceText {
    /** What fits a screen, with room for the headline and the paths of the files. */
    private static final int SCREEN_LINES = 30;

    private static final int SCREEN_ORIGINS = 3;
    private static final int SCREEN_HEALTHY = 6;
    private static final int INDENT = 3;

    /** A wheel is mostly idle if it has this many ticks for each operation of its busiest second. */
    private static final int IDLE_TICKS = 10;

    private static final double BUSY_TICKS_PER_SECOND = 500;

    private final Consultation advice;
    private final Survey survey;
    private final boolean whole;

    private AdviceText(Consultation advice, boolean whole) {
        this.advice = advice;
        this.whole = whole;
        survey = advice.survey();
    }

    /** One screen, for the terminal. */
    public static String brief(Consultation advice) {
        return new AdviceText(advice, false).text();
    }

    /** With every service and task class, and the figures behind each verdict. */
    public static String whole(Consultation advice) {
        return new AdviceText(advice, true).text();
    }

    /** The sentences that open the advice, as paragraphs. */
    static List<String> headline(Survey survey) {
        List<Entry> entries = survey.entries();
        long unwell = entries.stream().filter(Entry::isUnwell).count();
        boolean complete = survey.gaps().isEmpty();
        String cost = CpuEstimate.share(survey.peakCores()) + " of a core in the busiest second";
        List<String> paragraphs = new ArrayList<>();
        if (entries.isEmpty()) {
            paragraphs.add("No timer was recorded.");
        } else if (unwell > 0) {
            paragraphs.add((entries.size() == 1
                            ? "The service has"
                            : unwell + " of the " + entries.size() + " services " + (unwell == 1 ? "has" : "have"))
                    + " a problem. Timers take " + cost
                    + (survey.matters() ? ", which is worth acting on too." : ", so their CPU cost is not the issue."));
        } else if (survey.matters()) {
            paragraphs.add("Timers matter at this rate: they take " + cost + ".");
        } else if (complete && survey.notRecorded().isEmpty()) {
            paragraphs.add("Timers do not matter at the recorded rate: they take " + cost + ", and nothing is wrong.");
        } else {
            paragraphs.add("Nothing is wrong in what was recorded, where timers take " + cost + ".");
        }
        if (!complete) {
            paragraphs.add("The recording is incomplete: "
                    + survey.gaps().stream().limit(SCREEN_ORIGINS).collect(Collectors.joining("; ")) + ".");
        }
        if (!survey.notRecorded().isEmpty()) {
            paragraphs.add("Loaded, but not recorded: " + String.join("; ", survey.notRecorded()) + ".");
        }
        if (!entries.isEmpty() && survey.spanNanos() < 1e9) {
            paragraphs.add("The trace covers only " + Units.duration(survey.spanNanos())
                    + ", which may be too short to show your rate.");
        }
        return paragraphs;
    }

    /** The headings of the table of task classes. */
    static List<String> originHeadings() {
        return List.of("Task class", "Set per second", "Median delay", "Cancelled", "Longest run");
    }

    static List<String> originCells(Origin origin, Activity activity) {
        return List.of(
                origin.name(),
                rate(origin, activity),
                Units.longDuration((double) origin.delays().quantile(0.5)),
                Math.round(100.0 * (double) origin.cancelled() / (double) Math.max(1, origin.schedules())) + "%",
                origin.fired() == 0 ? "-" : Units.duration((double) origin.longestRun()));
    }

    private String text() {
        StringBuilder text =
                new StringBuilder(headline(survey).stream().map(Terminal::wrap).collect(Collectors.joining()));
        List<Entry> notable = survey.entries().stream().filter(this::isNotable).toList();
        int shown = 0;
        for (Entry entry : notable) {
            String section = "\n" + section(entry, shown + 1);
            // What was timed took minutes, so it is always shown.
            if (whole
                    || shown == 0
                    || advice.remedy(entry).isPresent()
                    || (text + section).lines().count() <= SCREEN_LINES) {
                text.append(section);
                shown++;
            }
        }
        List<Entry> healthy =
                survey.entries().stream().filter(entry -> !isNotable(entry)).toList();
        long room = whole
                ? healthy.size()
                : Math.max(
                        0,
                        Math.min(
                                SCREEN_HEALTHY,
                                SCREEN_LINES - text.toString().lines().count()));
        text.append(healthy.isEmpty() || room == 0 ? "" : "\n");
        healthy.stream().limit(room).forEach(entry -> text.append(healthyLine(entry)));
        long moreHealthy = Math.max(0, healthy.size() - room);
        List<String> more = new ArrayList<>();
        if (notable.size() > shown) {
            more.add(Units.count(notable.size() - shown, "more service") + " to look at");
        }
        if (moreHealthy > 0) {
            more.add(Units.count(moreHealthy, "healthy service"));
        }
        return text + (more.isEmpty() ? "" : "Not shown: " + Units.list(more) + ". --out and --json list them all.\n");
    }

    /** The trace of a bare queue is always described, when it is all that was given. */
    private boolean isNotable(Entry entry) {
        return entry.isUnwell()
                || entry.matters()
                || advice.isFull()
                || advice.remedy(entry).isPresent()
                || idleTicks(entry).isPresent()
                || (survey.entries().size() == 1 && entry.surveyed().service().kind() == RecordedService.Kind.QUEUE);
    }

    private String healthyLine(Entry entry) {
        Activity activity = entry.surveyed().activity();
        String tasks = activity.origins().stream()
                .findFirst()
                .map(origin -> ", mostly " + origin.name())
                .orElse("");
        String recipe = new DropIns(entry.surveyed().service())
                .recipe()
                .map(" "::concat)
                .orElse("");
        return Terminal.oneLine("Healthy: " + entry.surveyed().title() + "; "
                        + Units.count(activity.total().schedules(), "timer") + " in "
                        + Units.longDuration((double) activity.spanNanos()) + tasks + "." + recipe)
                + "\n";
    }

    private String section(Entry entry, int number) {
        StringBuilder body = new StringBuilder();
        entry.findings().stream()
                .filter(finding -> finding.kind() != Finding.Kind.INCOMPLETE)
                .forEach(finding -> body.append(Terminal.wrap(finding.text())));
        idleTicks(entry).map(Terminal::wrap).ifPresent(body::append);
        if (entry.matters() && survey.entries().size() > 1) {
            body.append(Terminal.wrap(
                    "It takes " + CpuEstimate.share(entry.peakCores()) + " of a core in its busiest second."));
        }
        Activity activity = entry.surveyed().activity();
        List<Origin> origins = activity.origins();
        if (!origins.isEmpty()) {
            List<List<String>> rows = new ArrayList<>(List.of(originHeadings()));
            origins.stream()
                    .limit(whole ? origins.size() : SCREEN_ORIGINS)
                    .forEach(origin -> rows.add(originCells(origin, activity)));
            body.append(Terminal.table(rows, 1).indent(2));
        }
        body.append(alternative(entry));
        new DropIns(entry.surveyed().service()).recipe().map(Terminal::wrap).ifPresent(body::append);
        return Terminal.wrap(number + ". ", entry.surveyed().title())
                + body.toString().indent(INDENT).replaceAll("(?m) +$", "");
    }

    private String alternative(Entry entry) {
        RecordedService service = entry.surveyed().service();
        Optional<Remedy> remedy = advice.remedy(entry);
        if (remedy.isPresent()) {
            return remedy.get().verdict() + (whole ? "\n" + remedy.get().details() : "");
        }
        if (service.kind() == RecordedService.Kind.QUEUE && !entry.matters()) {
            return entry.surveyed().busiest().profile().description().text()
                    + Terminal.wrap(
                            "Nothing was timed; --full does that. There is no need to change a queue that works. In new code, take the default.")
                    + "Recommended: " + Subjects.DEFAULT + "\n    " + Choice.java(Subjects.DEFAULT) + "\n";
        }
        if (!entry.matters() && !advice.isFull()) {
            return "";
        }
        return Terminal.wrap(new DropIns(service)
                .whyNone()
                .filter(why -> !service.takesAQueue())
                .orElse("Its alternatives were not timed; --full does that."));
    }

    private static Optional<String> idleTicks(Entry entry) {
        RecordedService service = entry.surveyed().service();
        double ticks =
                service.kind() == RecordedService.Kind.HASHED_WHEEL_TIMER ? 1e9 / (double) service.tickNanos() : 0;
        long operations =
                entry.surveyed().busiest().profile().description().bursts().operationsInASecond();
        return ticks < BUSY_TICKS_PER_SECOND || (double) (IDLE_TICKS * operations) > ticks
                ? Optional.empty()
                : Optional.of("The wheel's thread wakes " + Units.number(ticks) + " times per second, for at most "
                        + Units.count(operations, "operation")
                        + " per second. A coarser tick would save most of that.");
    }

    private static String rate(Origin origin, Activity activity) {
        double perSecond = (double) origin.schedules() * 1e9 / Math.max(1e9, (double) activity.spanNanos());
        return Units.rate(Units.rounded(perSecond, 2));
    }
}
