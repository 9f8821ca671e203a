package dev.timerlab.bench.latency.result;

import dev.timerlab.bench.latency.result.LatencyPlan.Group;
import dev.timerlab.bench.result.RunInfo.Machine;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A run, finished or not. */
public record LatencyRun(Info info, List<Fork> forks) {
    /**
     * The content of {@code run.json}. It holds no host name, user name or path.
     *
     * @param kind {@link #KIND}, which tells it from the matrix's
     * @param build a digest of the tool's code
     * @param started an ISO-8601 instant
     */
    public record Info(
            String kind,
            int formatVersion,
            String toolVersion,
            String build,
            String started,
            Machine machine,
            LatencyPlan plan) {
        public static final String KIND = "latency";
        public static final int FORMAT_VERSION = 1;
    }

    public LatencyPlan plan() {
        return info.plan();
    }

    public LatencyRun with(Fork fork) {
        return new LatencyRun(
                info, Stream.concat(forks.stream(), Stream.of(fork)).toList());
    }

    public Cell cell(Group group, String subject) {
        return new Cell(
                group,
                subject,
                forks.stream()
                        .filter(fork -> fork.scenario() == group.scenario()
                                && fork.subject().equals(subject))
                        .sorted(Comparator.comparingInt(Fork::round))
                        .toList());
    }

    public List<Cell> cells(Group group) {
        return group.subjects().stream().map(subject -> cell(group, subject)).toList();
    }

    public List<Cell> cells() {
        return plan().groups().stream().flatMap(group -> cells(group).stream()).toList();
    }

    /** Running out of time or memory is a result for a peer, and a failure for a subject of ours. */
    public boolean hasFailed() {
        return cells().stream().anyMatch(cell -> switch (cell.ending()) {
            case OK, UNAVAILABLE -> false;
            case TIMEOUT, OUT_OF_MEMORY -> plan().isOurs(cell.subject());
            case FAILED, PENDING -> true;
        });
    }
}
