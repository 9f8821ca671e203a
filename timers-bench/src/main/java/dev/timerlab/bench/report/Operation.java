package dev.timerlab.bench.report;

import dev.timerlab.bench.result.WorkloadProfile;
import java.util.Locale;
import java.util.stream.Stream;

/** What a workload does to a timer. */
enum Operation {
    SCHEDULE(0x23374D),
    RESCHEDULE(0x5B7C9F),
    CANCEL(0xA3BAD2),
    FIRE(0xD9C9A3);

    private final int rgb;

    Operation(int rgb) {
        this.rgb = rgb;
    }

    int rgb() {
        return rgb;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    long count(WorkloadProfile profile) {
        return switch (this) {
            case SCHEDULE -> profile.schedules();
            case RESCHEDULE -> profile.reschedules();
            case CANCEL -> profile.cancels();
            case FIRE -> profile.fires();
        };
    }

    double share(WorkloadProfile profile) {
        double total = Stream.of(values())
                .mapToDouble(operation -> (double) operation.count(profile))
                .sum();
        return (double) count(profile) / Math.max(1, total);
    }
}
