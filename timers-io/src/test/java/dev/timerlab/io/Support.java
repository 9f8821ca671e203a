package dev.timerlab.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** What the tests of this module share. */
public final class Support {
    public static final InetSocketAddress ANY_LOOPBACK_PORT =
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private static final int PATIENCE_MILLIS = 30_000;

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
        for (int waited = 0; !condition.call(); waited++) {
            assertThat(waited).as("milliseconds waited").isLessThan(PATIENCE_MILLIS);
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
