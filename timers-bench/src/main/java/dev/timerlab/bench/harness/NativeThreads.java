package dev.timerlab.bench.harness;

import com.sun.management.OperatingSystemMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/**
 * Linux's figures for each thread of this process, by Linux's thread id; on other systems the maps are empty. They give
 * CPU time to the nanosecond, where the JVM's own figure for the process comes in steps of 10 ms. They leave out the JIT
 * compilers, which are still at work in so young a JVM but not in a server.
 */
public final class NativeThreads {
    private static final Path TASKS = Path.of("/proc/self/task");
    private static final Path CURRENT = Path.of("/proc/thread-self");
    private static final String SWITCHES = "\nvoluntary_ctxt_switches:";
    private static final Pattern COMPILER = Pattern.compile("C[12] CompilerThre");

    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private NativeThreads() {}

    public static Map<Long, Long> cpuNanos() {
        return perThread("schedstat", false, NativeThreads::runningNanos);
    }

    /** The CPU time of the JIT compilers. On other systems, that of all threads but the caller's stands in for it. */
    public static long compilersCpuNanos() {
        Map<Long, Long> compilers = perThread("schedstat", true, NativeThreads::runningNanos);
        return compilers.isEmpty() ? coarseOtherThreadsCpuNanos() : sum(compilers);
    }

    /** The times that each thread has gone to sleep, and so has had to be woken. */
    public static Map<Long, Long> voluntarySwitches() {
        return perThread("status", false, status -> {
            int from = status.indexOf(SWITCHES) + SWITCHES.length();
            return Long.parseLong(
                    status.substring(from, status.indexOf('\n', from)).strip());
        });
    }

    /** The CPU time of all threads but the caller's.  */
    public static long otherThreadsCpuNanos() {
        try {
            Map<Long, Long> threads = cpuNanos();
            threads.remove(
                    Long.valueOf(String.valueOf(Files.readSymbolicLink(CURRENT).getFileName())));
            return sum(threads);
        } catch (IOException notLinux) {
            return coarseOtherThreadsCpuNanos();
        }
    }

    /** The same on any system, and quick to read, but in steps of 10 ms and with the compilers included. */
    public static long coarseOtherThreadsCpuNanos() {
        return SYSTEM.getProcessCpuTime() - ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    private static long runningNanos(String schedstat) {
        return Long.parseLong(schedstat.substring(0, schedstat.indexOf(' ')));
    }

    private static long sum(Map<Long, Long> threads) {
        return threads.values().stream().mapToLong(nanos -> nanos).sum();
    }

    private static Map<Long, Long> perThread(String file, boolean compilers, ToLongFunction<String> parse) {
        Map<Long, Long> counts = new HashMap<>();
        for (File task : Objects.requireNonNullElse(TASKS.toFile().listFiles(), new File[0])) {
            try {
                if (COMPILER.matcher(text(task, "comm")).lookingAt() == compilers) {
                    counts.put(Long.valueOf(task.getName()), parse.applyAsLong(text(task, file)));
                }
            } catch (IOException ended) {
                // A thread that has just ended has nothing to add.
            }
        }
        return counts;
    }

    private static String text(File task, String file) throws IOException {
        return Files.readString(task.toPath().resolve(file), StandardCharsets.ISO_8859_1);
    }
}
