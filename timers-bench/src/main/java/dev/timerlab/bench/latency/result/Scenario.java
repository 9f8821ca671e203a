package dev.timerlab.bench.latency.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What is done to a subject, and from which threads. */
public enum Scenario {
    LATENESS_OWN(Kind.LATENESS, 0),
    LATENESS_OTHER(Kind.LATENESS, 1),
    IDLE(Kind.IDLE, 1),
    RPC_OWN(Kind.RPC, 0),
    RPC_OTHER(Kind.RPC, 1),
    RPC_FOUR(Kind.RPC, 4),
    OLDEST_OWN(Kind.OLDEST, 0),
    OLDEST_OTHER(Kind.OLDEST, 1),
    OLDEST_FOUR(Kind.OLDEST, 4),
    NEWEST_OWN(Kind.NEWEST, 0),
    NEWEST_OTHER(Kind.NEWEST, 1),
    NEWEST_FOUR(Kind.NEWEST, 4),
    ECHO(Kind.ECHO, 1);

    /** A scenario apart from its threads. The three that measure a rate are named for the timeout that is cancelled. */
    public enum Kind {
        LATENESS,
        IDLE,
        RPC,
        OLDEST,
        NEWEST,
        ECHO
    }

    private final Kind kind;
    private final int otherThreads;

    Scenario(Kind kind, int otherThreads) {
        this.kind = kind;
        this.otherThreads = otherThreads;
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
            case RPC, OLDEST, NEWEST -> Metric.PAIRS_PER_S;
        };
    }

    public boolean measuresRate() {
        return headline() == Metric.PAIRS_PER_S;
    }

    /** The spelling in files and on the command line, such as {@code rpc-four}. */
    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
