package dev.timerlab.bench.result;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.timerlab.bench.Collector;
import dev.timerlab.bench.Units;
import dev.timerlab.bench.WorkloadInfo;
import java.io.Serializable;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What is done to a subject, and from which threads. */
public enum Scenario {
    LATENESS_OWN(Kind.LATENESS, 0),
    LATENESS_OTHER(Kind.LATENESS, 1),
    IDLE(Kind.IDLE, 1),
    SHORT_OTHER(Kind.SHORT, 1),
    SHORT_FOUR(Kind.SHORT, 4),
    RPC_OWN(Kind.RPC, 0),
    RPC_OTHER(Kind.RPC, 1),
    RPC_FOUR(Kind.RPC, 4),
    OLDEST_OWN(Kind.OLDEST, 0),
    OLDEST_OTHER(Kind.OLDEST, 1),
    OLDEST_FOUR(Kind.OLDEST, 4),
    NEWEST_OWN(Kind.NEWEST, 0),
    NEWEST_OTHER(Kind.NEWEST, 1),
    NEWEST_FOUR(Kind.NEWEST, 4),
    FIRE_BURST(Kind.BURST, 1),
    FIRE_NOW(Kind.NOW, 1),
    FIRE_STREAM(Kind.STREAM, 1),
    ECHO(Kind.ECHO, 1);

    /** A scenario apart from its threads. Those that measure a rate are named for the timeout that is cancelled. */
    public enum Kind {
        LATENESS,
        IDLE,
        SHORT,
        RPC,
        OLDEST,
        NEWEST,
        BURST,
        NOW,
        STREAM,
        ECHO
    }

    /** How hard the scenarios push. */
    public record Load(int timersPerSecond, int pending, int connections, int requestsPerSecond)
            implements Serializable {}

    /** The timeouts in flight in a typical service. */
    private static final int SHORT_LIVED_PENDING = 1000;

    /** The timers that a firing scenario sets in one go. HashedWheelTimer files just this many in a tick. */
    private static final int FIRING_BATCH = 100_000;

    private final Kind kind;
    private final int otherThreads;

    Scenario(Kind kind, int otherThreads) {
        this.kind = kind;
        this.otherThreads = otherThreads;
    }

    /** The scenario of a latency run's comparison. */
    public static Scenario of(Comparison comparison) {
        return find(comparison.workload()).orElseThrow();
    }

    static Optional<Scenario> find(String label) {
        return Stream.of(values())
                .filter(scenario -> scenario.label().equals(label))
                .findFirst();
    }

    /** Its place in a plan. The size is the number of timers per second, of pending timeouts, or of connections. */
    public Comparison comparison(Load load) {
        int size = switch (kind) {
            case LATENESS -> load.timersPerSecond();
            case IDLE -> 1;
            case SHORT, RPC, OLDEST, NEWEST, BURST, NOW, STREAM -> pending(load);
            case ECHO -> load.connections();
        };
        return new Comparison(label(), size, Collector.G1.label());
    }

    /** Its description in a plan. */
    public WorkloadInfo info(Load load) {
        String shape = switch (kind) {
            case LATENESS -> Units.count(load.timersPerSecond()) + " timers are set per second.";
            case IDLE -> "One timer is an hour away.";
            case SHORT, RPC, OLDEST, NEWEST -> Units.count(pending(load)) + " timeouts are pending.";
            case BURST, NOW, STREAM -> "Timers are set " + Units.count(pending(load)) + " at a time, and all fire.";
            case ECHO ->
                Units.count(load.requestsPerSecond()) + " requests per second arrive over "
                        + Units.count(load.connections()) + " connections.";
        };
        String operation = measuresRate() ? "a schedule and a cancel" : kind == Kind.ECHO ? "a request" : "a timer";
        return new WorkloadInfo(label(), title(), shape, operation);
    }

    /** Such as "Lateness, set from another thread". */
    public String title() {
        String from = switch (otherThreads) {
            case 0 -> "from the timer's own thread";
            case 1 -> "from another thread";
            default -> "from " + otherThreads + " other threads";
        };
        return switch (kind) {
            case LATENESS -> "Lateness, set " + from;
            case IDLE -> "Idle, with one timer an hour away";
            case SHORT -> "Cancel one of a few timeouts and set one, " + from;
            case RPC -> "Cancel a random timeout and set one, " + from;
            case OLDEST -> "Cancel the oldest timeout and set one, " + from;
            case NEWEST -> "Set a timeout and cancel it, " + from;
            case BURST -> "Fire a burst of timers for one instant, set " + from;
            case NOW -> "Fire timers with no delay, set " + from;
            case STREAM -> "Fire a stream of timers of 1 to 20 ms, set " + from;
            case ECHO -> "The echo server's round trip";
        };
    }

    /** The timeouts that are pending while a rate is measured, or that a firing scenario sets in one go. */
    public int pending(Load load) {
        int most = kind == Kind.SHORT ? SHORT_LIVED_PENDING : measuresFiring() ? FIRING_BATCH : Integer.MAX_VALUE;
        return Math.min(most, load.pending());
    }

    public Kind kind() {
        return kind;
    }

    /** How many threads make the load; 0 if the timer's own thread does. */
    public int otherThreads() {
        return otherThreads;
    }

    /** What its subjects are ranked by. */
    public Metric headline() {
        return switch (kind) {
            case LATENESS, ECHO -> Metric.P50_NS;
            case IDLE -> Metric.TIMER_CPU;
            case SHORT, RPC, OLDEST, NEWEST -> Metric.PAIRS_PER_S;
            case BURST, NOW, STREAM -> Metric.CPU_NS_PER_TIMER;
        };
    }

    public boolean measuresRate() {
        return headline() == Metric.PAIRS_PER_S;
    }

    public boolean measuresFiring() {
        return headline() == Metric.CPU_NS_PER_TIMER;
    }

    /** The spelling in files and on the command line, such as {@code rpc-four}. */
    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
