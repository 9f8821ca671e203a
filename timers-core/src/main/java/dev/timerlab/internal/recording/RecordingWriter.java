package dev.timerlab.internal.recording;

import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Takes events from the program's threads, and runs the thread that writes them.
 *
 * <p>Events are added inside the program's locks, and inside the JDK's scheduler of virtual threads. So adding one takes no
 * lock, never parks and throws nothing. If the buffer is full, the caller yields until there is room. If the writer makes
 * none for a quarter of a second, all later events are refused, so a recording may stop early but never has a gap.
 */
public final class RecordingWriter {
    /** Where a recording goes. Only the writer's thread calls it. */
    public interface Destination extends EventSink {
        /** Writes what it holds, and returns whether the recording should go on. */
        boolean flush() throws IOException;

        /** Returns how many bytes count towards the size limit. */
        long size();

        /** Completes the files. If the heap is full, it is called again and must carry on where it was. */
        void end(@Nullable String problem) throws IOException;
    }

    /** The longest that {@link #problem} can be. */
    public static final int LONGEST_PROBLEM = 200;

    private static final String STOPPED = "the recording stopped early ";
    private static final String FULL = STOPPED + "at its size limit";
    private static final String FELL_BEHIND = STOPPED + "because the writer fell too far behind the program";
    private static final String NO_MEMORY = STOPPED + "because the program's heap or stack was full";
    private static final String UNFINISHED = "the recording was still being written after a wait of ten seconds";

    private static final int LEAST_EVENTS = 1 << 12;
    private static final int MOST_EVENTS = 1 << 16;
    private static final int HEAP_SHARE = 16;

    /** Each wake-up displaces one of a busy program's threads, which costs it more than the work does. So they are rare. */
    private static final long PAUSE_NANOS = 100_000_000;

    private static final long PATIENCE_NANOS = 250_000_000;

    /** A longer yield was a pause of the whole JVM, which is not the writer's fault. */
    private static final long LONGEST_YIELD_NANOS = 10_000_000;

    private static final long CLOSE_MILLIS = 10_000;

    private final Destination destination;
    private final long maxBytes;
    private final int batch;
    private final Thread thread;
    private final EventSink withinLimit = this::writeWithinLimit;

    /** Null once the recording has ended, so that whatever was recorded does not keep the memory. */
    private volatile @Nullable EventBuffer buffer;

    /** The first reason for stopping early: a sentence, or the failure. */
    private volatile @Nullable Object reason;

    /** The capacity is a power of two, such as {@link #capacityFor} gives. */
    public RecordingWriter(String threadName, int capacity, long maxBytes, Destination destination) {
        this.destination = destination;
        this.maxBytes = maxBytes;
        batch = Math.max(1, capacity / 4);
        buffer = new EventBuffer(capacity);
        // A program may count or interrupt the threads of its own group, and may have a handler for their failures.
        thread = new Thread(rootGroup(), this::run, threadName, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        thread.setUncaughtExceptionHandler((self, failure) -> fail(failure));
    }

    /** Returns how many events to buffer when this many bytes of heap are free. The buffer takes 2 MB at most. */
    public static int capacityFor(long freeBytes) {
        long events = Long.highestOneBit(freeBytes / HEAP_SHARE / EventBuffer.EVENT_BYTES);
        return (int) Math.max(LEAST_EVENTS, Math.min(MOST_EVENTS, events));
    }

    /** Starts the thread. It throws {@link OutOfMemoryError} if the system has no room for one. */
    public void start() {
        thread.start();
    }

    /** Adds an event, unless the recording has ended. The arguments are those of {@link EventSink#accept}. */
    public void add(Event event, int service, long time, long timer, long value, int task) {
        EventBuffer events = buffer;
        if (events == null) {
            return;
        }
        long number = events.offer(event, service, time, timer, value, task);
        for (long waited = 0; number == EventBuffer.FULL; waited += yieldToWriter()) {
            if (waited > PATIENCE_NANOS) {
                stop(FELL_BEHIND);
            }
            number = events.offer(event, service, time, timer, value, task);
        }
        if (number > 0 && (number & (batch - 1)) == 0) {
            LockSupport.unpark(thread);
        }
    }

    public boolean isOpen() {
        EventBuffer events = buffer;
        return events != null && !events.isClosed();
    }

    /** Ends the recording, without waiting for the files. */
    public void finish() {
        EventBuffer events = buffer;
        if (events != null) {
            events.close();
            LockSupport.unpark(thread);
        }
    }

    /** Ends an open recording early, for a reason that becomes its {@link #problem}. */
    public void stop(String problem) {
        if (isOpen()) {
            stopFor(problem);
        }
    }

    /** Ends the recording early because an event could not be taken or written. It allocates nothing. */
    public void fail(Throwable failure) {
        stopFor(failure instanceof OutOfMemoryError || failure instanceof StackOverflowError ? NO_MEMORY : failure);
    }

    /** Ends the recording, and waits up to ten seconds for the files. */
    public void close() {
        finish();
        boolean interrupted = Thread.interrupted();
        try {
            thread.join(CLOSE_MILLIS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (thread.isAlive()) {
            stopFor(UNFINISHED);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Says why the recording stopped early, if it did. */
    public @Nullable String problem() {
        Object first = reason;
        if (!(first instanceof Throwable)) {
            return (String) first;
        }
        String text = STOPPED + "on an error: " + first;
        return text.substring(0, Math.min(text.length(), LONGEST_PROBLEM));
    }

    private void stopFor(Object cause) {
        if (reason == null) {
            reason = cause;
        }
        finish();
    }

    @SuppressWarnings("ThreadPriorityCheck") // Parking could use up a permit that the program is waiting for.
    private long yieldToWriter() {
        long start = System.nanoTime();
        LockSupport.unpark(thread);
        Thread.yield();
        return Math.min(System.nanoTime() - start, LONGEST_YIELD_NANOS);
    }

    private void run() {
        EventBuffer events = buffer;
        try {
            if (events != null) {
                write(events);
            }
        } catch (IOException | RuntimeException | Error failure) {
            fail(failure);
        }
        buffer = null;
        while (!tryToEnd()) {
            pause();
        }
    }

    private void write(EventBuffer events) throws IOException {
        while (!events.isClosed()) {
            boolean busy = events.drain(withinLimit, batch) == batch;
            if (!destination.flush()) {
                events.close();
            } else if (!busy && !events.isClosed()) {
                pause();
            }
        }
        // A thread may have claimed a slot and not yet filled it. If its stack overflowed in between, it never will.
        for (long waited = 0; !events.isEmpty(); ) {
            if (events.drain(withinLimit, batch) == 0) {
                waited += PAUSE_NANOS;
                if (waited > CLOSE_MILLIS * 1_000_000 / 2) {
                    stopFor(NO_MEMORY);
                    break;
                }
                pause();
            }
            destination.flush();
        }
    }

    private void writeWithinLimit(Event event, int service, long time, long timer, long value, int task)
            throws IOException {
        if (destination.size() < maxBytes) {
            destination.accept(event, service, time, timer, value, task);
        } else {
            stopFor(FULL);
        }
    }

    /** A heap that is full is often so only for a moment. */
    private boolean tryToEnd() {
        try {
            destination.end(problem());
        } catch (OutOfMemoryError full) {
            return false;
        } catch (IOException | RuntimeException failure) {
            fail(failure);
        }
        return true;
    }

    private static void pause() {
        Thread.interrupted();
        LockSupport.parkNanos(PAUSE_NANOS);
    }

    private static ThreadGroup rootGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }
}
