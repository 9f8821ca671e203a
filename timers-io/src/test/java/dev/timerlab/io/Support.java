package dev.timerlab.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What the tests of this module share. */
public final class Support {
    public static final InetSocketAddress ANY_LOOPBACK_PORT =
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    /** How long a test waits for something that must happen. */
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final int PATIENCE_MILLIS = (int) PATIENCE.toMillis();

    private Support() {}

    /** The ways of waiting that work on this machine. */
    public static Stream<Waiting> waitings() {
        return Stream.of(Waiting.values()).filter(way -> way == Waiting.SELECTOR || TimerFdWaiter.isSupported());
    }

    /** Connects with a small receive buffer, so that not reading soon pushes back. */
    public static Socket connect(InetSocketAddress address) throws IOException {
        Socket socket = new Socket();
        socket.setReceiveBufferSize(64 * 1024);
        socket.setSoTimeout(PATIENCE_MILLIS);
        socket.setTcpNoDelay(true);
        socket.connect(address, PATIENCE_MILLIS);
        return socket;
    }

    public static void reset(Socket socket) throws IOException {
        socket.setSoLinger(true, 0);
        socket.close();
    }

    /** Sends a byte and returns the answer. */
    public static int exchange(Socket client) throws IOException {
        client.getOutputStream().write(7);
        return client.getInputStream().read();
    }

    /** Returns once the loop has made a whole selection that began after this call. */
    public static void awaitSelection(IoLoop loop) throws Exception {
        for (int i = 0; i < 2; i++) {
            CompletableFuture<Boolean> turnEnded = new CompletableFuture<>();
            // Timers fire after a turn's tasks, so the next task cannot run in the same turn.
            loop.timers().execute(() -> loop.timers().schedule(() -> turnEnded.complete(true), 0, TimeUnit.SECONDS));
            turnEnded.get();
        }
    }

    public static Thread unstartableThread() {
        return new Thread() {
            @Override
            public synchronized void start() {
                throw new OutOfMemoryError("unable to create native thread");
            }
        };
    }

    public static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    public static <T> FutureTask<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    public static FutureTask<Void> sendAndEnd(Socket socket, byte[] bytes) {
        return inBackground(() -> {
            socket.getOutputStream().write(bytes);
            socket.shutdownOutput();
            return null;
        });
    }

    public static void eventually(Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (!condition.call()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("time waited")
                    .isLessThan(PATIENCE);
            Thread.sleep(1);
        }
    }

    public static UnixOperatingSystemMXBean unix() {
        Object system = ManagementFactory.getOperatingSystemMXBean();
        assumeTrue(system instanceof UnixOperatingSystemMXBean, "only Unix counts descriptors");
        return (UnixOperatingSystemMXBean) system;
    }

    /** Runs work twice, the first time for whatever the JVM opens once and keeps. */
    public static void assertLeavesNothingOpen(Callable<?> work) throws Exception {
        work.call();
        long before = unix().getOpenFileDescriptorCount();
        work.call();
        assertThat(threads()).noneMatch(name -> name.startsWith("timerlab-"));
        // The JVM's own threads open a file for a moment now and then.
        eventually(() -> unix().getOpenFileDescriptorCount() <= before);
    }

    private static List<String> threads() {
        return Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList();
    }
}
