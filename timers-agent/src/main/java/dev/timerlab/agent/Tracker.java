package dev.timerlab.agent;

import dev.timerlab.agent.service.ServiceKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns events about the program's objects into those of numbered timers in traces. One thread at a time uses it. */
final class Tracker {
    /** The most services that are recorded. */
    static final int MOST_SERVICES = 1000;

    /** One of the program's timers. Each run of a repeating one has a number of its own in the trace. */
    private static final class Timer {
        final Service service;
        /** Its number while it is pending, and otherwise 0. */
        long number;
        /** The runs that have been entered and not left. */
        int runs;

        boolean cancelWaits;

        Timer(Service service) {
            this.service = service;
        }
    }

    private final Path folder;
    private final WeakIdentityMap<Service> byObject = new WeakIdentityMap<>();
    private final WeakIdentityMap<Timer> timers = new WeakIdentityMap<>();
    private final List<Service> services = new ArrayList<>();

    private long now;
    private boolean tooManyServices;

    Tracker(Path folder) {
        this.folder = folder;
    }

    void apply(List<Event> events) throws IOException {
        // A thread can be overtaken between reading the clock and adding its event. This loop also fetches the events
        // from other cores' caches, many at a time.
        long[] times = new long[events.size()];
        for (int i = 0; i < times.length; i++) {
            times[i] = Math.max(i == 0 ? now : times[i - 1], events.get(i).time);
        }
        for (int i = 0; i < times.length; i++) {
            now = times[i];
            apply(events.get(i));
        }
    }

    private void apply(Event event) throws IOException {
        switch (event.type) {
            case SCHEDULED, REARMED -> set(event);
            case ENDED -> end(byObject.get(event.subject, event.subjectHash));
            default -> change(event);
        }
    }

    /** Notices what no hook reports. A service that has ended is only reported, as its last events may still be waiting. */
    void sweep(Consumer<Object> reportEnded) throws IOException {
        for (Timer timer : timers.removeCollected()) {
            cancel(timer);
        }
        for (Service service : byObject.removeCollected()) {
            end(service);
        }
        for (Object object : byObject.keys()) {
            Service service = Objects.requireNonNull(byObject.get(object, System.identityHashCode(object)));
            if (service.isOpen() && service.inspect(object)) {
                reportEnded.accept(object);
            }
        }
    }

    List<Service> services() {
        return services;
    }

    boolean hadTooManyServices() {
        return tooManyServices;
    }

    private void set(Event event) throws IOException {
        Service service = serviceOf(event);
        Timer timer = timers.get(event.subject, event.subjectHash);
        if (timer != null && timer.service != service) {
            forget(event, timer);
            timer = null;
        }
        if (service == null) {
            return;
        }
        if (timer == null) {
            timer = new Timer(service);
            timers.put(event.subject, event.subjectHash, timer);
        }
        if (timer.number == 0) {
            timer.number = service.schedule(now, event.deadline);
        } else if (event.type == Event.Type.SCHEDULED) {
            service.move(now, timer.number, event.deadline);
        }
    }

    private void change(Event event) throws IOException {
        Timer timer = timers.get(event.subject, event.subjectHash);
        if (timer == null) {
            return;
        }
        switch (event.type) {
            case MOVED -> timer.service.move(now, timer.number, event.deadline);
            case ENTERING -> timer.runs++;
            case FIRED -> {
                timer.service.fire(now, timer.number, (Thread) event.context);
                timer.number = 0;
            }
            case LEFT -> timer.runs = Math.max(0, timer.runs - 1);
            default -> timer.cancelWaits = true;
        }
        if (timer.runs == 0 && (timer.cancelWaits || timer.number == 0)) {
            forget(event, timer);
        }
    }

    private void forget(Event event, Timer timer) throws IOException {
        timers.remove(event.subject, event.subjectHash);
        cancel(timer);
    }

    private void cancel(Timer timer) throws IOException {
        timer.service.cancel(now, timer.number);
        timer.number = 0;
    }

    private void end(@Nullable Service service) throws IOException {
        if (service != null) {
            service.end(now);
        }
    }

    private @Nullable Service serviceOf(Event event) throws IOException {
        Service service = byObject.get(event.context, event.contextHash);
        if (service == null && services.size() == MOST_SERVICES) {
            tooManyServices = true;
        } else if (service == null) {
            ServiceKind kind = ServiceKind.named(event.kind);
            service = new Service(kind, kind.className(event.context, event.subject), folder, services.size() + 1);
            service.inspect(event.context);
            services.add(service);
            byObject.put(event.context, event.contextHash, service);
        }
        return service;
    }
}
