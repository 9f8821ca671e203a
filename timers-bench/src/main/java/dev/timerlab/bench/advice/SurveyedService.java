package dev.timerlab.bench.advice;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.advice.TraceProfiler.Profile;
import dev.timerlab.bench.advice.profile.Activity;
import dev.timerlab.bench.advice.profile.RecordedService;
import dev.timerlab.bench.trace.RecordingNotes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The services of one class that were made at one place, such as the loops of a Netty group. They are advised on as one. */
final class SurveyedService {
    /** One trace, and what is known of it. */
    record Member(String name, TraceSource source, Profile profile) {
        double peakCores() {
            return profile.activity().cpu().peakCores(profile.description().durationNs());
        }
    }

    /** Recorders before release 0.2.0 noted this in place of true times. */
    private static final String OLD_LATENESS = "a timer was over a second overdue";

    private static final Pattern GAP = Pattern.compile("stopped early|missing|still being written");

    private final Activity activity = new Activity();
    private final Set<String> gaps = new LinkedHashSet<>();

    private Member busiest;
    private RecordedService service;
    private int instances;
    private boolean notedLateness;

    SurveyedService(Member first) {
        busiest = first;
        service = RecordedService.of(first.profile().notes());
        add(first);
    }

    /** What services that count as one have in common. Without a creation site, each stands alone. */
    static List<String> keyOf(Member member) {
        RecordedService service = RecordedService.of(member.profile().notes());
        return service.site().isEmpty()
                ? List.of(member.name())
                : List.of(service.className(), service.site(), service.framework());
    }

    void add(Member member) {
        RecordingNotes notes = member.profile().notes();
        instances++;
        activity.addAll(member.profile().activity());
        notes.warnings().stream().filter(GAP.asPredicate()).forEach(gaps::add);
        if (notes.cutOff()) {
            gaps.add("the trace is cut off, or is still being written");
        }
        notedLateness |= notes.warnings().stream().anyMatch(warning -> warning.startsWith(OLD_LATENESS));
        if (member.peakCores() > busiest.peakCores()) {
            busiest = member;
            service = RecordedService.of(notes);
        }
    }

    Activity activity() {
        return activity;
    }

    /** The member that costs the most, which is the one to time. */
    Member busiest() {
        return busiest;
    }

    RecordedService service() {
        return service;
    }

    int instances() {
        return instances;
    }

    /** What its traces lack. */
    Set<String> gaps() {
        return gaps;
    }

    /** Whether an older recording says that a timer was over a second late. */
    boolean hasNotedLateness() {
        return notedLateness;
    }

    /** Such as "pool-1, created at com.example.Orders.start(Orders.java:31)". Without a site, it has the file's name. */
    String name() {
        String thread =
                service.thread().replaceFirst(instances == 1 ? "-thread-\\d+$" : "(-\\d+)?(-thread)?-?\\d+$", "");
        String stem = thread.isEmpty() ? service.simpleName() : thread;
        if (service.site().isEmpty()) {
            return stem.isEmpty() ? busiest.name() : stem + ", in " + busiest.name();
        }
        return stem + ", created at " + service.site();
    }

    /** Its name, with its class and the number of instances. */
    String title() {
        String what = (instances > 1 ? Units.count(instances) + " of " : "") + service.simpleName();
        return what.isEmpty() || (instances == 1 && service.thread().isEmpty()) ? name() : what + " on " + name();
    }
}
