package dev.timerlab.bench.plan;

import static java.util.Objects.requireNonNullElse;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.harness.realtime.TimerServices;
import dev.timerlab.bench.result.Scenario;
import dev.timerlab.bench.result.Timing;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How much a run measures. On two cores the budgets are a minute, about 15 minutes and about 40. */
public enum LatencyPreset {
    SMOKE(1, 0.25),
    QUICK(3, 1),
    FULL(3, 1.5);

    /** The drop-ins, their strongest peers and the floor. */
    private static final List<String> MAIN_SUBJECTS = List.of(
            "timer-scheduler",
            "netty-timer",
            "jdk-executor",
            "fork-join-pool",
            "hashed-wheel-timer-1ms",
            TimerServices.FLOOR);
    /** They differ from {@code loop-park} only in how they wait, which a busy loop seldom does. */
    private static final List<String> OTHER_WAITS =
            List.of("loop-selector", "loop-timerfd", "loop-timerfd-selector", "sleep-poll");
    /** A tick changes how timers fire, and not what it costs to set and cancel them. */
    private static final List<String> WITH_A_TICK = List.of("loop-park-1ms", "timer-scheduler-1ms", "netty-timer-1ms");

    private final int forks;
    private final double length;

    LatencyPreset(int forks, double length) {
        this.forks = forks;
        this.length = length;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The subjects that a scenario can take. */
    static List<String> eligible(Scenario scenario) {
        if (scenario == Scenario.ECHO) {
            return TimerQueues.names();
        }
        boolean hasFloor = scenario.measuresRate() && scenario.otherThreads() > 0;
        return TimerServices.names().stream()
                .filter(name -> hasFloor || !name.equals(TimerServices.FLOOR))
                .toList();
    }

    List<Scenario> scenarios() {
        return Stream.of(Scenario.values())
                .filter(scenario -> switch (this) {
                    case SMOKE ->
                        !isBusy(scenario)
                                || List.of(
                                                Scenario.FIRE_NOW,
                                                Scenario.RPC_OTHER,
                                                Scenario.OLDEST_OWN,
                                                Scenario.NEWEST_FOUR)
                                        .contains(scenario);
                    case QUICK -> !scenario.measuresRate() || scenario.otherThreads() == 1;
                    case FULL -> true;
                })
                .toList();
    }

    List<String> subjects(Scenario scenario) {
        if (this == SMOKE && scenario != Scenario.LATENESS_OTHER) {
            return switch (scenario) {
                case ECHO -> List.of("radix-wheel");
                case RPC_OTHER -> MAIN_SUBJECTS;
                default -> List.of("timer-scheduler");
            };
        }
        if (this == QUICK && scenario.measuresRate() && scenario.kind() != Scenario.Kind.RPC) {
            return MAIN_SUBJECTS;
        }
        if (this == QUICK && scenario.measuresFiring()) {
            return eligible(scenario).stream()
                    .filter(name -> MAIN_SUBJECTS.contains(name) || WITH_A_TICK.contains(name))
                    .toList();
        }
        boolean withTicks = scenario.measuresFiring() || scenario == Scenario.LATENESS_OTHER;
        return eligible(scenario).stream()
                .filter(name -> !(isBusy(scenario) && OTHER_WAITS.contains(name)))
                .filter(name -> withTicks || !WITH_A_TICK.contains(name))
                .toList();
    }

    private static boolean isBusy(Scenario scenario) {
        return scenario.measuresRate() || scenario.measuresFiring();
    }

    Timing timing(Scenario scenario, @Nullable Integer forkCount, @Nullable Integer seconds) {
        int warmUpMillis = switch (scenario.kind()) {
            case LATENESS, IDLE -> 400;
            case SHORT, RPC, OLDEST, NEWEST, BURST, NOW, STREAM, ECHO -> 1000;
        };
        // The cost of idling varies little, so only the full plan repeats it.
        int byDefault = scenario == Scenario.IDLE && this != FULL ? 1 : forks;
        return Timing.fixed(requireNonNullElse(forkCount, byDefault), (int) (warmUpMillis * Math.min(1, length)), (int)
                (1000 * (seconds == null ? length : seconds)));
    }
}
