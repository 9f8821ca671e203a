package dev.timerlab.bench.harness.virtual;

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
 * @param pluginJar empty without a plugin
 * @param build the build of the library that the subject's name refers to; empty if it refers to none
 */
public record VirtualJob(
        String subject,
        String workload,
        @Nullable TraceWorkload trace,
        int size,
        long seed,
        String pluginJar,
        String build)
        implements Serializable {
    Trial trial() {
        Plugin plugin = pluginJar.isEmpty() ? null : Plugin.open(Path.of(pluginJar));
        SubjectKind kind =
                build.isEmpty() ? Subjects.named(subject, plugin) : Subjects.fromBuild(subject, Path.of(build));
        return new Trial(kind, trace == null ? Workloads.named(workload, plugin) : trace, size, seed);
    }
}
