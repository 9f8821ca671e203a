package dev.timerlab.bench.result;

/**
 * The content of {@code run.json}. It holds no host name, user name or absolute path.
 *
 * @param build a digest of the tool's code
 * @param started an ISO-8601 instant
 */
public record RunInfo(int formatVersion, String toolVersion, String build, String started, Machine machine, Plan plan) {
    public static final int FORMAT_VERSION = 1;

    /** Where a run was made. */
    public record Machine(String jdk, String jvm, String os, String cpu, int cores, long memoryBytes) {}
}
