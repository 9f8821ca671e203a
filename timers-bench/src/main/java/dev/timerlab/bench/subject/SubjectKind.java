package dev.timerlab.bench.subject;

import dev.timerlab.bench.result.Plan.Role;
import dev.timerlab.bench.result.Plan.SubjectInfo;
import java.util.function.Function;

/**
 * A line of the registry: a subject's description, and how to make one.
 *
 * @param maxSize the largest size that it is meant for
 */
public record SubjectKind(SubjectInfo info, int maxSize, Function<Load, Subject> factory) {
    public String name() {
        return info.name();
    }

    public boolean keepsTimers() {
        return info.role() != Role.HARNESS;
    }

    public Subject create(Load load) {
        return factory.apply(load);
    }
}
