package dev.timerlab.io;

import static dev.timerlab.io.Libc.check;

import dev.timerlab.loop.Clock;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;

/**
 * A timerfd and an eventfd in one epoll set. One thread arms it, one waits, and any may wake it.
 *
 * <p>Both are edge-triggered, so neither is ever read: a wait is {@code epoll_wait}, after {@code timerfd_settime} if the
 * deadline has moved.
 *
 * <p>The timer is set to a delay, never to an absolute time, because no Java clock need share its origin with the kernel's.
 * Even {@link System#nanoTime} is offset from CLOCK_MONOTONIC in a JVM that was restored from a checkpoint.
 */
final class TimerFd implements AutoCloseable {
    private static final Set<String> ARCHITECTURES = Set.of("amd64", "x86_64", "aarch64");
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long NEVER = Long.MAX_VALUE;
    private static final int NO_FD = -1;

    // The native memory holds an itimerspec, whose interval stays 0, and then two epoll_events. An event is 12 bytes on
    // x86-64, with its user data at bytes 4 to 11, and 16 bytes on AArch64, with its user data at bytes 8 to 15. On
    // both,
    // the mask comes first and bytes 8 to 11 are user data, which is where the tag that marks the timer's events goes.
    private static final int SECONDS_AT = 16;
    private static final int NANOS_AT = 24;
    private static final int EVENTS_AT = 32;
    private static final int TAG_AT = EVENTS_AT + 8;
    private static final int TIMER_TAG = 1;
    private static final int EVENTS = 2;
    private static final int EVENT_BYTES = 16;

    private final Clock clock;
    private final ByteBuffer memory =
            ByteBuffer.allocateDirect(EVENTS_AT + EVENTS * EVENT_BYTES).order(ByteOrder.nativeOrder());
    private final long address;

    private int epoll = NO_FD;
    private int timer = NO_FD;
    private int event = NO_FD;

    /** The deadline for which the timer was last set, on the loop's clock. */
    private long armedFor = NEVER;
    /** Whether the timer has expired since. If the loop's clock lags the kernel's, the same deadline is set again. */
    private volatile boolean expired;

    TimerFd(Clock clock) {
        requireSupport();
        this.clock = clock;
        address = Libc.address(memory);
        try {
            epoll = check("epoll_create1", Libc.epoll_create1(Libc.CLOEXEC));
            timer = check("timerfd_create", Libc.timerfd_create(Libc.CLOCK_MONOTONIC, Libc.CLOEXEC));
            event = check("eventfd", Libc.eventfd(0, Libc.CLOEXEC));
            memory.putInt(EVENTS_AT, Libc.EPOLLIN | Libc.EPOLLET);
            check("epoll_ctl", Libc.epoll_ctl(epoll, Libc.EPOLL_CTL_ADD, event, address + EVENTS_AT));
            memory.putInt(TAG_AT, TIMER_TAG);
            check("epoll_ctl", Libc.epoll_ctl(epoll, Libc.EPOLL_CTL_ADD, timer, address + EVENTS_AT));
        } catch (RuntimeException | Error failure) {
            close();
            throw failure;
        }
    }

    static void requireSupport() {
        String system = System.getProperty("os.name");
        String architecture = System.getProperty("os.arch");
        if (!"Linux".equals(system) || !ARCHITECTURES.contains(architecture)) {
            throw new UnsupportedOperationException(
                    "timerfd needs Linux on x86-64 or AArch64, and this is " + system + " on " + architecture);
        }
        try {
            Libc.link();
        } catch (LinkageError | IllegalCallerException failure) {
            throw new UnsupportedOperationException(
                    "timerfd needs JNA (net.java.dev.jna:jna), which could not be loaded: " + failure, failure);
        }
    }

    /** Sets the timer. Returns false, with nothing set, if the deadline has come. */
    boolean arm(long deadline) {
        long now = clock.now();
        if (deadline <= now) {
            return false;
        }
        if (deadline != armedFor || expired) {
            armedFor = deadline;
            expired = false;
            // A delay of 0 disarms the timer. A negative difference has overflowed, and is as good as never.
            long delay = deadline == NEVER ? 0 : Math.max(0, deadline - now);
            memory.putLong(SECONDS_AT, delay / NANOS_PER_SECOND).putLong(NANOS_AT, delay % NANOS_PER_SECOND);
            check("timerfd_settime", Libc.timerfd_settime(timer, Libc.TFD_TIMER_RELATIVE, address, 0));
        }
        return true;
    }

    /** Blocks until the timer expires or a wake-up comes. Returns false if a signal came first. */
    boolean await() {
        int events = check("epoll_wait", Libc.epoll_wait(epoll, address + EVENTS_AT, EVENTS, -1));
        if (events == EVENTS || (events == 1 && memory.getInt(TAG_AT) == TIMER_TAG)) {
            expired = true;
        }
        return events > 0;
    }

    /** Shares a monitor with {@link #close}, so it never writes to a descriptor that was closed and then reused. */
    synchronized void wake() {
        if (event != NO_FD) {
            check("eventfd_write", Libc.eventfd_write(event, 1));
        }
    }

    @Override
    public synchronized void close() {
        for (int fd : new int[] {epoll, timer, event}) {
            if (fd != NO_FD) {
                Libc.close(fd);
            }
        }
        epoll = NO_FD;
        timer = NO_FD;
        event = NO_FD;
    }
}
