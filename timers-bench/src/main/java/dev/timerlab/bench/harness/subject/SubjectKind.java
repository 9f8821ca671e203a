package dev.timerlab.bench.harness.subject;

import dev.timerlab.bench.Parameter;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.SubjectInfo;
import java.util.List;
import java.util.function.Function;

/**
 * A subject with its settings: its description, and how to make one.
 *
 * @param maxSize the largest size that it is meant for
 */
public record SubjectKind(SubjectInfo info, int maxSize, List<Parameter> parameters, Function<Load, Subject> factory) {
    /** Creates a kind that has no parameters. */
    public SubjectKind(SubjectInfo info, int maxSize, Function<Load, Subject> factory) {
        this(info, maxSize, List.of(), factory);
    }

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
