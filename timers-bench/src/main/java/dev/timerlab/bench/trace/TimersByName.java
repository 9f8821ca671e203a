package dev.timerlab.bench.trace;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A recording's timers by their names, and by those of their wrappers. Names come from hashes, so two timers can share one.
 * Then the earlier deadline is taken first, which keeps the counts right and makes no timer seem late.
 */
final class TimersByName {
    private record Link(TracedTimer timer, @Nullable Link next) {}

    private final Map<String, Link> links = new HashMap<>();
    private final Predicate<TracedTimer> belongs;

    /** A timer is never found once it no longer belongs here. */
    TimersByName(Predicate<TracedTimer> belongs) {
        this.belongs = belongs;
    }

    void add(String name, TracedTimer timer) {
        links.merge(
                name,
                new Link(timer, null),
                (first, added) -> timer.deadline() < first.timer().deadline()
                        ? new Link(timer, first)
                        : new Link(first.timer(), new Link(timer, first.next())));
    }

    /** Adds a timer under both its names. */
    void add(TracedTimer timer) {
        add(timer.name, timer);
        if (timer.wrapper != null) {
            add(timer.wrapper, timer);
        }
    }

    @Nullable
    TracedTimer find(String name) {
        Link link = links.computeIfPresent(name, (same, first) -> firstThatBelongs(first));
        return link == null ? null : link.timer();
    }

    /** Frees the memory of a timer that no longer belongs. */
    void forget(TracedTimer timer) {
        find(timer.name);
        if (timer.wrapper != null) {
            find(timer.wrapper);
        }
    }

    private @Nullable Link firstThatBelongs(Link first) {
        Link link = first;
        while (link != null && !belongs.test(link.timer())) {
            link = link.next();
        }
        return link;
    }
}
