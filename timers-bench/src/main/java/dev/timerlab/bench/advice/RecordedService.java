package dev.timerlab.bench.advice;

import dev.timerlab.bench.harness.realtime.ServiceSetup;
import dev.timerlab.bench.harness.realtime.ServiceSetup.Design;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The timer service that a trace was recorded from, as the trace's notes describe it. A note may be missing or edited. */
record RecordedService(Map<String, String> notes) {
    /** The kinds that the recorder and the agent note. Any other trace is that of a queue. */
    enum Kind {
        EXECUTOR,
        FORK_JOIN_POOL,
        VIRTUAL_THREADS,
        HASHED_WHEEL_TIMER,
        NETTY_EVENT_LOOP,
        UTIL_TIMER,
        KAFKA_TIMER,
        TIMERLAB_LOOP,
        QUEUE
    }

    /** The threads of the schedulers that the JDK keeps for itself. */
    private static final Pattern OWNED_BY_JDK =
            Pattern.compile("CompletableFutureDelayScheduler|ForkJoinPool\\.commonPool.*|VirtualThread-unparker.*");

    private static final int MOST_THREADS = 256;
    private static final int MOST_SLOTS = 1 << 20;
    private static final int DEFAULT_SLOTS = 512;
    private static final Duration DEFAULT_TICK = Duration.ofMillis(100);
    private static final Duration LONGEST_TICK = Duration.ofHours(1);

    Kind kind() {
        String noted = notes.getOrDefault("kind", "").replace('-', '_');
        return Stream.of(Kind.values())
                .filter(kind -> kind.name().equalsIgnoreCase(noted))
                .findFirst()
                .orElse(Kind.QUEUE);
    }

    /** The class's name without its package; empty if it is unknown. */
    String simpleName() {
        String name = notes.getOrDefault("class", "");
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** Empty if it is unknown. */
    String thread() {
        return notes.getOrDefault("thread", "");
    }

    /** Whether the choice that is open is that of a queue, and not of a whole service. */
    boolean takesAQueue() {
        return kind() == Kind.QUEUE || simpleName().equals("TimerLoop");
    }

    /** Whether a cancelled timer stays in the service until its deadline. */
    boolean keepsCancelled() {
        return kind() == Kind.UTIL_TIMER
                || (kind() == Kind.EXECUTOR && !Boolean.parseBoolean(notes.get("remove-on-cancel")));
    }

    Duration tick() {
        return kind() == Kind.HASHED_WHEEL_TIMER
                ? Duration.ofNanos(number("tick-ns", DEFAULT_TICK.toNanos(), LONGEST_TICK.toNanos()))
                : Duration.ZERO;
    }

    /** Says why the library has no drop-in for this service, if it has none. */
    Optional<String> whyIrreplaceable() {
        if (kind() == Kind.VIRTUAL_THREADS || OWNED_BY_JDK.matcher(thread()).matches()) {
            return Optional.of("It cannot be replaced: the JDK keeps this scheduler for orTimeout, delayedExecutor or"
                    + " virtual threads. Only timeouts that you set yourself can move to a TimerScheduler.");
        }
        if (isShadedWheel()) {
            return Optional.of("It cannot be replaced: it is a library's private copy of Netty's timer, with an"
                    + " interface of its own that NettyTimer does not implement.");
        }
        return Optional.ofNullable(
                switch (kind()) {
                    case NETTY_EVENT_LOOP ->
                        "It cannot be replaced: a Netty event loop has its timer queue built in, and runs the timers on"
                                + " the channel's own thread. To spend less, set fewer timers, such as one per"
                                + " connection in place of one per request.";
                    case UTIL_TIMER ->
                        "It cannot be replaced by a drop-in, since java.util.Timer is a class with tasks of its own."
                                + " TimerScheduler does the same job, but the calls must be rewritten.";
                    case KAFKA_TIMER -> "It cannot be replaced: the library has no drop-in for Kafka's timer.";
                    case TIMERLAB_LOOP -> "It is TimerLab's own already, so there is nothing to replace.";
                    default -> null;
                });
    }

    /** How to build the same service again. It must be one that can be replaced. */
    ServiceSetup setup() {
        Design design = switch (kind()) {
            case HASHED_WHEEL_TIMER -> Design.HASHED_WHEEL_TIMER;
            case FORK_JOIN_POOL -> Design.FORK_JOIN_POOL;
            default -> keepsCancelled() ? Design.JDK_EXECUTOR : Design.JDK_EXECUTOR_REMOVING;
        };
        return new ServiceSetup(design, (int) number("threads", 1, MOST_THREADS), tick(), (int)
                number("slots", DEFAULT_SLOTS, MOST_SLOTS));
    }

    /** The statement that builds the drop-in. */
    String dropInJava() {
        if (kind() == Kind.HASHED_WHEEL_TIMER) {
            return "Timer timer = new NettyTimer();";
        }
        int threads = setup().threads();
        return "ScheduledExecutorService executor = TimerScheduler.create(" + (threads == 1 ? "" : threads) + ");";
    }

    /** Whether its class has been copied to another package. */
    private boolean isShadedWheel() {
        return kind() == Kind.HASHED_WHEEL_TIMER
                && notes.getOrDefault("class", "").matches("(?!io\\.netty\\.util\\.).*\\.HashedWheelTimer");
    }

    private long number(String name, long otherwise, long most) {
        String text = notes.getOrDefault(name, "");
        return text.matches("\\d{1,18}") ? Math.max(1, Math.min(most, Long.parseLong(text))) : otherwise;
    }
}
