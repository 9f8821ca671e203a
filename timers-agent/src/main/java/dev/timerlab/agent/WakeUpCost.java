package dev.timerlab.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;

/** Measures what it costs a thread to sleep and wake on this machine. Virtual machines differ in that by a factor of five. */
final class WakeUpCost {
    private static final int NAPS = 80;
    private static final long NAP_NANOS = 100_000;

    private WakeUpCost() {}

    /** Returns the CPU nanoseconds of one wake-up, after about 15 ms. It is empty except on Linux. */
    static OptionalLong measure() {
        try {
            LockSupport.parkNanos(NAP_NANOS);
            long before = cpuNanos();
            for (int nap = 0; nap < NAPS; nap++) {
                LockSupport.parkNanos(NAP_NANOS);
            }
            long each = (cpuNanos() - before) / NAPS;
            return each > 0 ? OptionalLong.of(each) : OptionalLong.empty();
        } catch (IOException | NumberFormatException unknown) {
            return OptionalLong.empty();
        }
    }

    /** The management API would start more of the JDK than the program may want. */
    private static long cpuNanos() throws IOException {
        try (InputStream in = new FileInputStream("/proc/thread-self/schedstat")) {
            return Long.parseLong(new String(in.readAllBytes(), US_ASCII).split(" ", 2)[0]);
        }
    }
}
