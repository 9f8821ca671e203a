package dev.timerlab.bench.harness.realtime;

import com.sun.management.OperatingSystemMXBean;
import dev.timerlab.bench.harness.NativeThreads;
import dev.timerlab.bench.result.Metric;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * CPU time and wake-ups, of the process and of the subject's threads, which are those that start after the meter is made.
 *
 * <p>A wake-up is a voluntary context switch, which only Linux counts.
 */
final class CpuMeter {

    private static final double SECOND = 1e9;

    /** Counts by thread id. The first two have Linux's ids and are empty elsewhere; the third has Java's. */
    record Reading(
            long time, long processCpu, Map<Long, Long> taskCpu, Map<Long, Long> switches, Map<Long, Long> threadCpu) {
        long processNanosSince(Reading before) {
            return taskCpu.isEmpty() ? processCpu - before.processCpu : growth(before.taskCpu, taskCpu, Set.of());
        }
    }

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
                NativeThreads.cpuNanos(),
                NativeThreads.voluntarySwitches(),
                threadCpu);
    }

    Map<Metric, Double> since(Reading before) {
        return between(before, read());
    }

    Map<Metric, Double> between(Reading before, Reading now) {
        double nanos = (double) (now.time() - before.time());
        Map<Metric, Double> figures = new EnumMap<>(Metric.class);
        figures.put(Metric.PROCESS_CPU, now.processNanosSince(before) / nanos);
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
}
