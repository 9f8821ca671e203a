package dev.timerlab.bench.advice;

import dev.timerlab.bench.advice.profile.RecordedService;
import dev.timerlab.bench.advice.profile.RecordedService.Kind;
import dev.timerlab.bench.harness.realtime.ServiceSetup;
import dev.timerlab.bench.harness.realtime.ServiceSetup.Design;
import dev.timerlab.bench.harness.subject.LibraryQueue;
import dev.timerlab.bench.harness.subject.Subjects;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What could take the place of a recorded service. */
record DropIns(RecordedService service) {
    /** The threads of the schedulers that the JDK keeps for itself. */
    private static final Pattern OWNED_BY_JDK =
            Pattern.compile("CompletableFutureDelayScheduler|ForkJoinPool\\.commonPool.*|VirtualThread-unparker.*");

    private static final List<String> RECIPES = List.of("Spring", "Reactor", "gRPC", "Lettuce");
    private static final int MOST_THREADS = 256;
    private static final int MOST_SLOTS = 1 << 20;
    private static final int DEFAULT_SLOTS = 512;

    /** Says why the library has no drop-in for this service, if it has none. */
    Optional<String> whyNone() {
        if (service.kind() == Kind.VIRTUAL_THREADS
                || OWNED_BY_JDK.matcher(service.thread()).matches()) {
            return Optional.of("It cannot be replaced: the JDK keeps this scheduler for orTimeout, delayedExecutor or"
                    + " virtual threads. Only timeouts that you set yourself can move to a TimerScheduler.");
        }
        if (service.kind() == Kind.HASHED_WHEEL_TIMER
                && service.className().matches("(?!io\\.netty\\.util\\.).*\\.HashedWheelTimer")) {
            return Optional.of("It cannot be replaced: it is a library's private copy of Netty's timer, with an"
                    + " interface of its own that NettyTimer does not implement.");
        }
        return Optional.ofNullable(
                switch (service.kind()) {
                    case NETTY_EVENT_LOOP ->
                        "It cannot be replaced: a Netty event loop has its timer queue built in. To spend less, set"
                                + " fewer timers, such as one per connection in place of one per request.";
                    case UTIL_TIMER ->
                        "It cannot be replaced by a drop-in, since java.util.Timer is a class with tasks of its own."
                                + " TimerScheduler does the same job, but the calls must be rewritten.";
                    case KAFKA_TIMER -> "It cannot be replaced: the library has no drop-in for Kafka's timer.";
                    case HTTP_CLIENT, KOTLIN_COROUTINES, ACTOR_SCHEDULER, OKIO_WATCHDOG ->
                        "It cannot be replaced: its library has this timer built in. To spend less, set fewer timers.";
                    case TIMERLAB_LOOP -> "It is TimerLab's own already, so there is nothing to replace.";
                    case EXECUTOR, FORK_JOIN_POOL, VIRTUAL_THREADS, HASHED_WHEEL_TIMER, QUEUE -> null;
                });
    }

    /** Where the manual shows how to give the framework that built the service another one. */
    Optional<String> recipe() {
        return Optional.of(service.framework())
                .filter(RECIPES::contains)
                .map(name -> name + " built it (recipe: docs/drop-ins.md#" + name.toLowerCase(Locale.ROOT) + ").");
    }

    /**
     * Lists the service as it was set up and then its alternatives, each a greater change than the one before.
     *
     * @param cancels whether the trace has any
     */
    List<ServiceSetup> entrants(boolean cancels, Duration maxLateness) {
        Design design = switch (service.kind()) {
            case HASHED_WHEEL_TIMER -> Design.HASHED_WHEEL_TIMER;
            case FORK_JOIN_POOL -> Design.FORK_JOIN_POOL;
            default -> service.keepsCancelled() ? Design.JDK_EXECUTOR : Design.JDK_EXECUTOR_REMOVING;
        };
        ServiceSetup original = new ServiceSetup(
                design, (int) service.number("threads", 1, MOST_THREADS), Duration.ofNanos(service.tickNanos()), (int)
                        service.number("slots", DEFAULT_SLOTS, MOST_SLOTS));
        List<ServiceSetup> entrants = new ArrayList<>(List.of(original));
        if (design == Design.JDK_EXECUTOR && cancels) {
            entrants.add(original.as(Design.JDK_EXECUTOR_REMOVING, Duration.ZERO));
        }
        Design dropIn = design == Design.HASHED_WHEEL_TIMER ? Design.NETTY_TIMER : Design.TIMER_SCHEDULER;
        entrants.add(original.as(dropIn, Duration.ZERO));
        long tick = Shortlist.coarsestTick(maxLateness);
        if (tick > 1) {
            entrants.add(original.as(dropIn, Duration.ofNanos(tick)));
        }
        return entrants;
    }

    /** The statement that builds the exact drop-in. */
    String java() {
        return java(entrants(false, Duration.ZERO).get(1));
    }

    /** The statement that changes to an alternative. */
    static String java(ServiceSetup setup) {
        String loop = setup.tick().isZero()
                ? ""
                : "TimerLoop.builder().queue(() -> "
                        + new LibraryQueue(Subjects.DEFAULT, setup.tick().toNanos(), 0).java() + ")";
        String threads = loop.isEmpty() ? (setup.threads() == 1 ? "" : "" + setup.threads()) : setup.threads() + ", ";
        return switch (setup.design()) {
            case NETTY_TIMER -> "Timer timer = new NettyTimer(" + loop + ");";
            case TIMER_SCHEDULER ->
                "ScheduledExecutorService executor = TimerScheduler.create(" + threads + loop + ");";
            default -> "executor.setRemoveOnCancelPolicy(true);";
        };
    }
}
