package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.WorkloadProfile;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link CheckMain} reports of a subject that passed.
 *
 * @param profile null unless the subject is exact, since only then did it see the workload undistorted
 */
public record CheckResult(Passes passes, @Nullable WorkloadProfile profile) {}
