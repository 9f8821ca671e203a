package dev.timerlab.concurrent;

import dev.timerlab.loop.LoopBuilder;
import dev.timerlab.loop.TimerLoop;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link TimerScheduler}. It is immutable: each setter returns a changed copy. */
public final class SchedulerBuilder {
    private static final AtomicBoolean REHEARSED = new AtomicBoolean();

    int threads = 1;
    boolean runDelayedTasksAfterShutdown = true;
    boolean continuePeriodicTasksAfterShutdown;
    BiConsumer<Runnable, RejectedExecutionException> rejectionHandler = (task, refusal) -> {
        throw refusal;
    };

    private LoopBuilder loop = TimerLoop.builder();
    private @Nullable ThreadFactory threadFactory;

    SchedulerBuilder() {}

    /**
     * Chooses how many tasks may run at a time; by default 1.
     *
     * @param count as for {@link TimerScheduler#create(int)}
     * @return the changed settings
     */
    public SchedulerBuilder threads(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("the number of threads must not be negative: " + count);
        }
        return with(copy -> copy.threads = count);
    }

    /**
     * Chooses what makes every thread; by default the factory of the {@linkplain #loop loop's settings}.
     *
     * @param factory makes the threads
     * @return the changed settings
     */
    public SchedulerBuilder threadFactory(ThreadFactory factory) {
        Objects.requireNonNull(factory, "factory");
        return with(copy -> copy.threadFactory = factory);
    }

    /**
     * Chooses another queue, way of waiting or limit of pending tasks.
     *
     * @param settings those of the scheduler's loop
     * @return the changed settings
     */
    public SchedulerBuilder loop(LoopBuilder settings) {
        Objects.requireNonNull(settings, "settings");
        return with(copy -> copy.loop = settings);
    }

    /**
     * Chooses whether one-shot tasks that are not yet due still run after {@code shutdown}; by default they do.
     *
     * @param run false to cancel them
     * @return the changed settings
     */
    public SchedulerBuilder runDelayedTasksAfterShutdown(boolean run) {
        return with(copy -> copy.runDelayedTasksAfterShutdown = run);
    }

    /**
     * Chooses whether periodic tasks go on after {@code shutdown}; by default they are cancelled.
     *
     * @param goOn true to run them until they are cancelled, or until {@code shutdownNow}
     * @return the changed settings
     */
    public SchedulerBuilder continuePeriodicTasksAfterShutdown(boolean goOn) {
        return with(copy -> copy.continuePeriodicTasksAfterShutdown = goOn);
    }

    /**
     * Chooses what happens to a task that is refused; by default the call throws. If the handler returns, the caller gets
     * the task's future. As in the JDK, that is done only once the handler has run or cancelled it.
     *
     * @param handler given, on the caller's thread, the task, which is also its future, and the reason
     * @return the changed settings
     */
    public SchedulerBuilder rejectionHandler(BiConsumer<Runnable, RejectedExecutionException> handler) {
        Objects.requireNonNull(handler, "handler");
        return with(copy -> copy.rejectionHandler = handler);
    }

    /**
     * Makes a scheduler, which starts its threads when it first needs them.
     *
     * @return the scheduler
     */
    public TimerScheduler build() {
        rehearseOnce();
        return new TimerScheduler(this, false);
    }

    LoopBuilder loopSettings() {
        return threadFactory == null ? loop : loop.threadFactory(threadFactory);
    }

    private SchedulerBuilder with(Consumer<SchedulerBuilder> change) {
        SchedulerBuilder copy = new SchedulerBuilder();
        copy.threads = threads;
        copy.runDelayedTasksAfterShutdown = runDelayedTasksAfterShutdown;
        copy.continuePeriodicTasksAfterShutdown = continuePeriodicTasksAfterShutdown;
        copy.rejectionHandler = rejectionHandler;
        copy.loop = loop;
        copy.threadFactory = threadFactory;
        change.accept(copy);
        return copy;
    }

    /**
     * Takes a task through each way of ending, once per JVM. The first run of any code loads classes and links atomic
     * operations, which takes memory, and a task must still be able to end when the heap is full.
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void rehearseOnce() {
        if (!REHEARSED.getAndSet(true)) {
            VirtualScheduler scheduler = TimerScheduler.virtual();
            Runnable nothing = () -> {};
            scheduler.submit(nothing);
            scheduler.submit(nothing, true);
            scheduler.submit(nothing).cancel(true);
            scheduler.scheduleAtFixedRate(nothing, 0, 1, TimeUnit.DAYS);
            scheduler.advance(0, TimeUnit.DAYS);
            scheduler.shutdown();
        }
    }
}
