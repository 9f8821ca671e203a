package dev.timerlab.bench.plan;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.WorkloadInfo;
import dev.timerlab.bench.result.Plan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Where a tick that was set will not do quite what its name says. */
final class TickNotes {
    private TickNotes() {}

    static List<String> of(Plan plan, PlanInputs inputs) {
        List<Duration> ticks = plan.subjects().stream()
                .filter(subject -> subject.role() != Role.PLUGIN)
                .flatMap(subject -> Stream.ofNullable(
                        Variant.parse(subject.name()).settings().get("tick")))
                .flatMap(tick -> Units.parseDuration(tick).stream())
                .distinct()
                .toList();
        List<String> notes = new ArrayList<>();
        long coarsest = 1;
        for (Duration asked : ticks) {
            long tick = Long.highestOneBit(asked.toNanos());
            coarsest = Math.max(coarsest, tick);
            if (tick != asked.toNanos()) {
                notes.add(String.format(
                        Locale.ROOT,
                        "tick=%s rounds down to a power of two, %,d ns",
                        Units.exactDuration(asked),
                        tick));
            }
        }
        for (WorkloadInfo workload : plan.workloads()) {
            long limit = inputs.workload(workload.name()).coarsestResolution();
            if (coarsest > limit) {
                notes.add(String.format(
                        Locale.ROOT,
                        "on %s, a wheel with a tick above %,d ns does less work, because some timers are set again before they can fire",
                        workload.name(),
                        limit));
            }
        }
        return notes;
    }
}
