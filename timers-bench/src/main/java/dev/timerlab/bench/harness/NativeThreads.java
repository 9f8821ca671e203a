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

    private NativeThreads() {}

    public static Map<Long, Long> cpuNanos() {
        return perThread("schedstat", text -> Long.parseLong(text.substring(0, text.indexOf(' '))));
    }

    /** The times that each thread has gone to sleep, and so has had to be woken. */
    public static Map<Long, Long> voluntarySwitches() {
        return perThread("status", status -> {
            int from = status.indexOf(SWITCHES) + SWITCHES.length();
            return Long.parseLong(
                    status.substring(from, status.indexOf('\n', from)).strip());
        });
    }

    /** The CPU time of all threads but the caller's. On other systems it is coarse, and includes the compilers. */
    public static long otherThreadsCpuNanos() {
        try {
            Map<Long, Long> threads = cpuNanos();
            threads.remove(
                    Long.valueOf(String.valueOf(Files.readSymbolicLink(CURRENT).getFileName())));
            return threads.values().stream().mapToLong(nanos -> nanos).sum();
        } catch (IOException notLinux) {
            return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                            .getProcessCpuTime()
                    - ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        }
    }

    private static Map<Long, Long> perThread(String file, ToLongFunction<String> parse) {
        Map<Long, Long> counts = new HashMap<>();
        for (File task : Objects.requireNonNullElse(TASKS.toFile().listFiles(), new File[0])) {
            try {
                if (!COMPILER.matcher(text(task, "comm")).lookingAt()) {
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
