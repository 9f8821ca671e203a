package dev.timerlab.bench.advice;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds a recording as the agent would write it. Times are milliseconds. */
final class SampleRecording {
    static final String EXECUTOR =
            "kind=executor class=java.util.concurrent.ScheduledThreadPoolExecutor thread=pool-1-thread-1";
    static final String REMOVING = EXECUTOR + " remove-on-cancel=true";

    private record Line(long nanos, String rest) {}

    private final List<Line> lines = new ArrayList<>();
    private final List<String> tasks = new ArrayList<>();

    private int timers;

    /** The facts are separated by spaces. */
    SampleRecording(String facts) {
        Stream.of(facts.split(" ", -1)).forEach(fact -> note(0, "service." + fact));
    }

    /** Does something a number of times per second, and gives it the time. */
    SampleRecording repeat(double perSecond, double seconds, ObjDoubleConsumer<SampleRecording> step) {
        for (int i = 0; i < perSecond * seconds; i++) {
            step.accept(this, i * 1000 / perSecond);
        }
        return this;
    }

    SampleRecording set(String task, double time, double delay) {
        if (!tasks.contains(task)) {
            tasks.add(task);
            note(0, "task." + tasks.size() + "=" + task);
        }
        return add(time, "schedule,t" + ++timers + "," + nanos(time + delay) + ",,," + (tasks.indexOf(task) + 1));
    }

    /** This and the next two concern the timer that was set last. */
    SampleRecording cancel(double time) {
        return add(time, "cancel,t" + timers + ",,,,");
    }

    SampleRecording run(double time, double length) {
        return event(time, "fire", "").event(time + length, "done", "");
    }

    SampleRecording event(double time, String event, Object detail) {
        return add(time, "poll,t" + timers + ",,," + event + "," + detail);
    }

    SampleRecording note(double time, String note) {
        return add(time, "poll,,," + note + ",,");
    }

    /** Ends the recording at a time, and leaves out whatever comes after that. */
    Path write(Path file, double end) throws IOException {
        return Files.writeString(
                file,
                lines.stream()
                        .filter(line -> line.nanos() <= nanos(end))
                        .sorted(Comparator.comparingLong(Line::nanos))
                        .map(line -> line.nanos() + "," + line.rest() + "\n")
                        .collect(Collectors.joining(
                                "",
                                "time_ns,op,timer,deadline_ns,timerlab_note,timerlab_event,timerlab_detail\n",
                                nanos(end) + ",poll,,,end,,\n")));
    }

    private SampleRecording add(double time, String rest) {
        lines.add(new Line(nanos(time), rest));
        return this;
    }

    private static long nanos(double millis) {
        return Math.round(millis * 1e6);
    }
}
