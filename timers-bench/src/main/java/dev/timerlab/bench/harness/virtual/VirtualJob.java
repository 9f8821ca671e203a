package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.Variant;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.TraceWorkload;
import dev.timerlab.bench.harness.workload.Workloads;
import java.io.Serializable;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One cell of the matrix, as a child JVM is told it.
 *
 * @param trace the workload, if it is a trace, so that no timed JVM spends its time and its JIT on reading one
 * @param code the plugin's jar, or the build of the library that the subject's name refers to; otherwise empty
 */
public record VirtualJob(
        String subject, String workload, @Nullable TraceWorkload trace, int size, long seed, String code)
        implements Serializable {
    Trial trial() {
        SubjectKind kind = Variant.parse(subject).build().isPresent()
                ? Subjects.fromBuild(subject, Path.of(code))
                : Subjects.named(subject, code.isEmpty() ? null : Plugin.open(Path.of(code)));
        return new Trial(kind, trace == null ? Workloads.named(workload) : trace, size, seed);
    }
}
