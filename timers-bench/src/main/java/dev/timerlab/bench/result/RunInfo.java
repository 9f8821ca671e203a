package dev.timerlab.bench.result;

import java.util.List;
import java.util.Locale;

/**
 * The content of {@code run.json}. It holds no host name, user name or absolute path.
 *
 * @param formatVersion the format that it was measured in, where a run in format 1 counts as 2 once it has been read
 * @param build a digest of the tool's code
 * @param started an ISO-8601 instant
 * @param parts the runs that were merged into this one; empty if it was not merged
 */
public record RunInfo(
        RunKind kind,
        int formatVersion,
        String toolVersion,
        String build,
        String started,
        Machine machine,
        Plan plan,
        List<Part> parts) {
    public static final int FORMAT_VERSION = 3;

    /** Where a run was made. */
    public record Machine(String jdk, String jvm, String os, String cpu, int cores, long memoryBytes) {
        /** The processor, its cores and the memory. */
        public String hardware() {
            return String.format(
                    Locale.ROOT,
                    "%s, %d core%s, %.1f GiB",
                    cpu,
                    cores,
                    cores == 1 ? "" : "s",
                    memoryBytes / (double) (1 << 30));
        }

        /** The JDK's version and its virtual machine. */
        public String java() {
            return jdk + ", " + jvm;
        }
    }

    /** When and where some comparisons ran. */
    public record Part(String started, Machine machine, List<Comparison> comparisons) {}

    /** Earlier runs timed pauses by the wall clock, gave every fork one seed, and stopped no subject early. */
    public boolean predatesFormatThree() {
        return formatVersion < 3;
    }

    /** When and where a comparison ran. */
    public Part partOf(Comparison comparison) {
        return parts.stream()
                .filter(part -> part.comparisons().contains(comparison))
                .findFirst()
                .orElseGet(() -> new Part(started, machine, List.of(comparison)));
    }
}
