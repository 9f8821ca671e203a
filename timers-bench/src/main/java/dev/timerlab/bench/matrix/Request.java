package dev.timerlab.bench.matrix;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A preset, and what the user wants otherwise. An empty list or a null leaves that part of the preset as it is. */
public record Request(
        Preset preset,
        List<String> queues,
        List<WorkloadSource> workloads,
        List<Integer> sizes,
        List<Collector> collectors,
        @Nullable Integer forks,
        @Nullable Long seed,
        @Nullable Long heapMegabytes,
        @Nullable Integer timeLimitSeconds) {}
