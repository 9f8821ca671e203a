package dev.timerlab.loop;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.internal.LoopAccess;
import dev.timerlab.internal.LoopControl;
import dev.timerlab.internal.LoopProbe;
import dev.timerlab.internal.TimerObserver;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link TimerLoop}. It is immutable: each setter returns a changed copy. */
public final class LoopBuilder {
    /** The most timers that a loop can hold: a queue's limit, less a margin for cancelled timers that it still holds. */
    public static final int MAX_PENDING = 99_000_000;

    private static final AtomicInteger THREADS = new AtomicInteger();

    static {
        LoopAccess.register(new LoopAccess.Provider() {
            @Override
            public LoopBuilder observed(LoopBuilder settings, TimerObserver.Factory observer) {
                return settings.observer(observer);
            }

            @Override
            public LoopControl build(LoopBuilder settings, Class<?> service) {
                return new AdapterControl(new TimerLoop(settings, service));
            }
        });
    }

    Supplier<TimerQueue<LoopTimer>> queue = TimerQueues::create;
    Supplier<Clock> clock = Clock::system;
    Function<Clock, ? extends Waiter> waiter = ParkWaiter::new;
    Consumer<? super Throwable> errorHandler = Callbacks::reportAsUncaught;
    ThreadFactory threads = threadsIn(Thread.currentThread().getThreadGroup());
    private TimerObserver.@Nullable Factory observer;
    int maxPending = MAX_PENDING;

    /** Null for those that suit the other settings. */
    @Nullable
    Sizes sizes;

    LoopBuilder() {}

    /**
     * Chooses the queue; by default {@link TimerQueues#create()}.
     *
     * @param factory makes an empty queue, which only the loop will use
     * @return the changed settings
     */
    public LoopBuilder queue(Supplier<TimerQueue<LoopTimer>> factory) {
        Objects.requireNonNull(factory, "factory");
        return with(copy -> copy.queue = factory);
    }

    /**
     * Chooses the clock; by default {@link Clock#system()}. Any other may stand still, so all callers then contend for
     * one inbox, which keeps their equal deadlines in order.
     *
     * @param source a clock that every thread which schedules can read
     * @return the changed settings
     */
    public LoopBuilder clock(Clock source) {
        Objects.requireNonNull(source, "source");
        return with(copy -> copy.clock = () -> source);
    }

    /**
     * Chooses the way of waiting; by default {@link ParkWaiter}.
     *
     * @param factory makes a waiter for the loop's clock, which the loop closes when it ends
     * @return the changed settings
     */
    public LoopBuilder waiter(Function<Clock, ? extends Waiter> factory) {
        Objects.requireNonNull(factory, "factory");
        return with(copy -> copy.waiter = factory);
    }

    /**
     * Chooses where failures go; by default to the thread's uncaught-exception handler, which prints them.
     *
     * @param handler given what a callback or a task threw, on the thread that ran it
     * @return the changed settings
     */
    public LoopBuilder errorHandler(Consumer<? super Throwable> handler) {
        Objects.requireNonNull(handler, "handler");
        return with(copy -> copy.errorHandler = handler);
    }

    /**
     * Chooses the thread of {@link TimerLoop#start}; by default a non-daemon thread named {@code timerlab-loop-N}.
     *
     * @param factory makes the thread
     * @return the changed settings
     */
    public LoopBuilder threadFactory(ThreadFactory factory) {
        Objects.requireNonNull(factory, "factory");
        return with(copy -> copy.threads = factory);
    }

    /**
     * Gives the factory of threads, for an adapter that needs more of them.
     *
     * @return the factory
     */
    public ThreadFactory threadFactory() {
        return threads;
    }

    /** Makes the probe of a loop that is being built from these settings. */
    LoopProbe probe(Class<?> service, TimerQueue<LoopTimer> itsQueue, Clock itsClock) {
        TimerObserver.Factory factory = (itsQueue instanceof TimerObserver.Factory own ? observer(own) : this).observer;
        OptionalLong origin =
                itsClock instanceof SystemClock system ? OptionalLong.of(system.origin()) : OptionalLong.empty();
        return new LoopProbe(service, origin, factory == null ? null : factory.observe(itsClock));
    }

    LoopBuilder sizes(Sizes chosen) {
        return with(copy -> copy.sizes = chosen);
    }

    LoopBuilder observer(TimerObserver.Factory factory) {
        Objects.requireNonNull(factory, "factory");
        if (observer != null) {
            throw new IllegalStateException("a loop can have only one observer or recorder");
        }
        return with(copy -> copy.observer = factory);
    }

    /**
     * Limits the pending timers; by default to {@link #MAX_PENDING}. A lower limit is enforced exactly, so all callers then
     * contend for one count and one inbox.
     *
     * @param limit the number at which new timers are refused
     * @return the changed settings
     */
    public LoopBuilder maxPending(int limit) {
        if (limit < 1 || limit > MAX_PENDING) {
            throw new IllegalArgumentException("the limit must be between 1 and " + MAX_PENDING + ": " + limit);
        }
        return with(copy -> copy.maxPending = limit);
    }

    /**
     * Makes a loop. It takes timers at once, and fires them from {@link TimerLoop#start} or {@link TimerLoop#run} on.
     *
     * @return the loop
     */
    public TimerLoop build() {
        return new TimerLoop(this, TimerLoop.class);
    }

    /** As with the JDK's default factory, a thread takes neither its group nor its priority from whoever first needs it. */
    @SuppressWarnings("ThreadPriorityCheck")
    private static ThreadFactory threadsIn(ThreadGroup group) {
        return task -> {
            Thread thread = new Thread(group, task, "timerlab-loop-" + THREADS.incrementAndGet());
            thread.setDaemon(false);
            thread.setPriority(Thread.NORM_PRIORITY);
            return thread;
        };
    }

    private LoopBuilder with(Consumer<LoopBuilder> change) {
        LoopBuilder copy = new LoopBuilder();
        copy.queue = queue;
        copy.clock = clock;
        copy.waiter = waiter;
        copy.errorHandler = errorHandler;
        copy.threads = threads;
        copy.observer = observer;
        copy.maxPending = maxPending;
        copy.sizes = sizes;
        change.accept(copy);
        return copy;
    }
}
