package dev.timerlab.bench.harness.realtime;

import com.sun.management.OperatingSystemMXBean;
import dev.timerlab.bench.latency.result.Metric;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/**
 * CPU time and wake-ups, of the process and of the subject's threads, which are those that start after the meter is made.
 *
 * <p>A wake-up is a voluntary context switch, which only Linux tells. Its figures for each thread also give the process's
 * CPU time to the nanosecond, where the JVM's own come in steps of 10 ms, and let it leave out the JIT compilers, which are
 * still at work in so young a JVM.
 */
final class CpuMeter {
    private static final Path TASKS = Path.of("/proc/self/task");
    private static final String SWITCHES = "\nvoluntary_ctxt_switches:";
    private static final Pattern COMPILER = Pattern.compile("C[12] CompilerThre");
    private static final double SECOND = 1e9;

    /** Counts by thread id. The first two have Linux's ids and are empty elsewhere; the third has Java's. */
    record Reading(
            long time, long processCpu, Map<Long, Long> taskCpu, Map<Long, Long> switches, Map<Long, Long> threadCpu) {}

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private final Reading atStart = read();

    Reading read() {
        Map<Long, Long> threadCpu = new HashMap<>();
        for (long id : threads.getAllThreadIds()) {
            threadCpu.put(id, threads.getThreadCpuTime(id));
        }
        return new Reading(
                System.nanoTime(),
                system.getProcessCpuTime(),
                perTask("schedstat", text -> Long.parseLong(text.substring(0, text.indexOf(' ')))),
                perTask("status", CpuMeter::switches),
                threadCpu);
    }

    Map<Metric, Double> since(Reading before) {
        Reading now = read();
        double nanos = (double) (now.time() - before.time());
        Map<Metric, Double> figures = new EnumMap<>(Metric.class);
        long processCpu = now.taskCpu().isEmpty()
                ? now.processCpu() - before.processCpu()
                : growth(before.taskCpu(), now.taskCpu(), Set.of());
        figures.put(Metric.PROCESS_CPU, processCpu / nanos);
        figures.put(
                Metric.TIMER_CPU,
                growth(before.threadCpu(), now.threadCpu(), atStart.threadCpu().keySet()) / nanos);
        if (!now.switches().isEmpty()) {
            Set<Long> others = atStart.switches().keySet();
            figures.put(Metric.TIMER_WAKEUPS_PER_S, growth(before.switches(), now.switches(), others) * SECOND / nanos);
            figures.put(
                    Metric.PROCESS_WAKEUPS_PER_S, growth(before.switches(), now.switches(), Set.of()) * SECOND / nanos);
        }
        return figures;
    }

    private static long growth(Map<Long, Long> before, Map<Long, Long> after, Set<Long> leftOut) {
        return after.entrySet().stream()
                .filter(thread -> !leftOut.contains(thread.getKey()))
                .mapToLong(thread -> Math.max(0, thread.getValue() - before.getOrDefault(thread.getKey(), 0L)))
                .sum();
    }

    private static long switches(String status) {
        int from = status.indexOf(SWITCHES) + SWITCHES.length();
        return Long.parseLong(status.substring(from, status.indexOf('\n', from)).strip());
    }

    private static Map<Long, Long> perTask(String file, ToLongFunction<String> parse) {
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
