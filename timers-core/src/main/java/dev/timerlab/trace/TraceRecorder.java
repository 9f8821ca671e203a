package dev.timerlab.trace;

import dev.timerlab.TimerQueue;
import dev.timerlab.internal.LoopAccess;
import dev.timerlab.internal.recording.RecordingWriter;
import dev.timerlab.loop.Clock;
import dev.timerlab.loop.LoopBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Records the timers of one queue, scheduler or loop in a trace CSV, for {@code timerlab replay} and the like.
 *
 * <pre>{@code
 * scheduler = TraceRecorder.to(Path.of("timers.csv")).wrap(scheduler);
 * }</pre>
 *
 * <p>A caller only adds four numbers to a buffer of 2 MB, under a brief lock, and waits only if that is full. A daemon thread
 * writes them out ten times a second, and sees no payload or task. If the file reaches its limit, the buffer stays full for a
 * quarter of a second, the heap is full or the disk fails, the recording stops for good: the file never has a gap, the program carries on, and {@link #problem} and a
 * warning to the {@link System.Logger} named {@code dev.timerlab.trace} tell why.
 *
 * <p>A recording ends at {@link #close}, when its scheduler or loop terminates, or when the JVM shuts down. Its replay on an
 * exact queue then fires as many timers as the program did, and leaves as many pending. This class is thread-safe.
 */
public final class TraceRecorder implements AutoCloseable {
    /** The default limit of a recording, 1 GiB: some 25 million rows. */
    public static final long DEFAULT_MAX_BYTES = 1L << 30;

    private static final long MIN_BYTES = 4096;
    private static final String ONLY_ONE = "a recorder wraps one queue, scheduler or loop; start another for this one";

    private final Path file;
    private final Recording recording;
    private final AtomicBoolean used = new AtomicBoolean();

    TraceRecorder(Path file, Recording recording) {
        this.file = file;
        this.recording = recording;
    }

    /**
     * Starts a recording of at most {@link #DEFAULT_MAX_BYTES}, as {@link #to(Path, long)} does.
     *
     * @param file where to write
     * @return the recorder
     */
    public static TraceRecorder to(Path file) {
        return to(file, DEFAULT_MAX_BYTES);
    }

    /**
     * Starts a recording. It creates the file before it returns, and a failure to do so is only a {@link #problem}.
     *
     * @param file where to write, with gzip if the name ends in {@code .gz}. A file that has content is kept, and the
     *     recording goes beside it: {@code timers-2.csv} for {@code timers.csv}, and so on
     * @param maxBytes the limit of the text, before any compression; at least 4,096
     * @return the recorder
     */
    public static TraceRecorder to(Path file, long maxBytes) {
        if (maxBytes < MIN_BYTES) {
            throw new IllegalArgumentException("maxBytes must be at least " + MIN_BYTES + ": " + maxBytes);
        }
        int capacity = RecordingWriter.capacityFor(Runtime.getRuntime().maxMemory());
        try {
            RecordingFile destination = RecordingFile.open(file);
            Recording recording = new Recording(file.toString(), destination.bytes(), maxBytes, capacity);
            recording.start();
            return new TraceRecorder(destination.file(), recording);
        } catch (IOException e) {
            Recording none = new Recording(file.toString(), OutputStream.nullOutputStream(), maxBytes, 1);
            none.abandon(e);
            return new TraceRecorder(file, none);
        }
    }

    /**
     * Records a queue. From now on, use it only through the result, which belongs to one thread as any queue does.
     *
     * @param <T> the payload's type
     * @param queue an empty queue
     * @param clock the clock that its deadlines and polls go by, such as {@code System::nanoTime}
     * @return a queue that behaves as the given one
     * @throws IllegalArgumentException if the queue holds timers, as their deadlines cannot be listed
     * @throws IllegalStateException if this recorder has wrapped something before
     */
    public <T> TimerQueue<T> wrap(TimerQueue<T> queue, Clock clock) {
        if (queue.size() > 0) {
            throw new IllegalArgumentException("wrap a queue while it is empty; this one holds " + queue.size());
        }
        return new RecordedQueue<>(queue, claim(clock), recording);
    }

    /**
     * Records a scheduler that runs in real time, as {@link #wrap(ScheduledExecutorService, Clock)} does.
     *
     * @param scheduler the scheduler
     * @return a scheduler that behaves as the given one
     */
    public ScheduledExecutorService wrap(ScheduledExecutorService scheduler) {
        return wrap(scheduler, Clock.system());
    }

    /**
     * Records the tasks that are scheduled through the result. Each run of a periodic task is a timer, and a task that
     * a shutdown drops is cancelled. {@code execute}, {@code submit} and the like set no timer, and are not recorded.
     *
     * <p>The result is {@link AutoCloseable}, and closing it calls the scheduler's {@code close}, or {@code shutdown} if it has
     * none. Its {@code shutdownNow} returns the scheduler's own objects, not the futures that the result gave out.
     *
     * @param scheduler the scheduler
     * @param clock the scheduler's clock
     * @return a scheduler that behaves as the given one
     * @throws IllegalStateException if this recorder has wrapped something before
     */
    public ScheduledExecutorService wrap(ScheduledExecutorService scheduler, Clock clock) {
        TaskTimers timers = new TaskTimers(Objects.requireNonNull(scheduler), claim(clock), recording);
        recording.follow(timers);
        if (scheduler instanceof ScheduledThreadPoolExecutor executor) {
            recording.describe("kind", "executor");
            recording.describe("class", executor.getClass().getName());
            recording.describe("threads", executor.getCorePoolSize());
            recording.describe("remove-on-cancel", executor.getRemoveOnCancelPolicy());
        }
        return new RecordedScheduler(scheduler, timers);
    }

    /**
     * Records the loop that is built from the result, and so a {@code NettyTimer} or anything else that takes a loop's
     * settings. Each run of a periodic timer is a timer, and a timer that a stop abandons is cancelled. Tasks that are
     * given to {@code execute} set no timer, and are not recorded.
     *
     * @param settings a loop's settings
     * @return the same settings, from which one loop may be built
     * @throws IllegalStateException if this recorder has wrapped something before
     */
    public LoopBuilder wrap(LoopBuilder settings) {
        AtomicBoolean built = new AtomicBoolean();
        LoopBuilder recorded = LoopAccess.observed(settings, clock -> {
            if (built.getAndSet(true)) {
                throw new IllegalStateException(ONLY_ONE);
            }
            return new RecordedLoop(clock, recording);
        });
        claim();
        return recorded;
    }

    /**
     * Tells where the recording goes.
     *
     * @return the file asked for or, if that had content, the one beside it
     */
    public Path file() {
        return file;
    }

    /**
     * Tells whether the recording stopped early.
     *
     * @return why it did, or empty if it did not
     */
    public Optional<String> problem() {
        return recording.problem();
    }

    /** Ends the recording, and waits up to ten seconds for the file to be complete. What was wrapped keeps working. */
    @Override
    public void close() {
        recording.close();
    }

    private Clock claim(Clock clock) {
        Objects.requireNonNull(clock, "clock");
        claim();
        return clock;
    }

    private void claim() {
        if (used.getAndSet(true)) {
            throw new IllegalStateException(ONLY_ONE);
        }
    }
}
