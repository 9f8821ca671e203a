package dev.timerlab.bench.method;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.function.Consumer;
import javax.tools.ToolProvider;

/**
 * The default queue, in a program that is slower by a known share. Every few turns it spins for that share of the time
 * since it last did so. With a share of 0 it does the same bookkeeping, and is the fair twin of a slowed one.
 */
public final class SlowedQueue<T> implements TimerQueue<T> {
    private static final int TURNS_PER_SPIN = 32;

    /** A longer gap was a wait for this JVM's turn, or a stall, and is not the queue's own time. */
    private static final long LONGEST_GAP_NS = 2_000_000;

    private final TimerQueue<T> queue = TimerQueues.create();
    private final double share;
    private int turns;
    private long last;

    public SlowedQueue(double share) {
        this.share = share;
    }

    /** Writes a build of the library whose only queue is a slowed {@code radix-wheel}, and returns its folder. */
    static Path build(double share, Path dir) throws IOException {
        Path source = Files.writeString(Files.createDirectories(dir).resolve("TimerQueues.java"), """
                package dev.timerlab;
                public final class TimerQueues {
                    public static java.util.List<String> names() { return java.util.List.of("radix-wheel"); }
                    public static <T> TimerQueue<T> create(String name) { return new %s<>(%s); }
                }
                """.formatted(
                        SlowedQueue.class.getName(), share));
        if (ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", source.toString(), "-d", dir.toString())
                != 0) {
            throw new IOException("cannot compile " + source);
        }
        return dir;
    }

    @Override
    public long nextPollTime() {
        if (++turns % TURNS_PER_SPIN == 0) {
            long now = System.nanoTime();
            long end = now + (now - last < LONGEST_GAP_NS ? (long) (share * (now - last)) : 0);
            do {
                last = System.nanoTime();
            } while (last - end < 0);
        }
        return queue.nextPollTime();
    }

    @Override
    public long schedule(long deadline, T payload) {
        return queue.schedule(deadline, payload);
    }

    @Override
    public boolean reschedule(long id, long deadline) {
        return queue.reschedule(id, deadline);
    }

    @Override
    public boolean cancel(long id) {
        return queue.cancel(id);
    }

    @Override
    public T poll(long now) {
        return queue.poll(now);
    }

    @Override
    public long resolution() {
        return queue.resolution();
    }

    @Override
    public int size() {
        return queue.size();
    }

    @Override
    public OptionalLong deadline(long id) {
        return queue.deadline(id);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        queue.forEach(action);
    }

    @Override
    public void clear() {
        queue.clear();
    }
}
