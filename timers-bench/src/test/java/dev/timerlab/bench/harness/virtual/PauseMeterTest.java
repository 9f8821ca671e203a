package dev.timerlab.bench.harness.virtual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.timerlab.bench.harness.subject.Load;
import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.Workloads;
import dev.timerlab.bench.result.Metric;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class PauseMeterTest {
    private static final long STALL_NS = Duration.ofMillis(300).toNanos();

    @Test
    void timeSpentOffTheCoreIsNoPause() {
        assertThat(measure(() -> LockSupport.parkNanos(STALL_NS)).get(Metric.MAX_TURN_NS))
                .isLessThan(STALL_NS / 2.0);
    }

    @Test
    void timeSpentWorkingIsAPause() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Map<Metric, Double> figures = measure(() -> {
            long end = threads.getCurrentThreadCpuTime() + STALL_NS;
            while (threads.getCurrentThreadCpuTime() < end) {
                Thread.onSpinWait();
            }
        });

        // Another test's garbage may bring a collection into that turn.
        assertThat(Math.max(figures.get(Metric.MAX_TURN_NS), figures.get(Metric.GC_TURN_NS)))
                .isGreaterThan(0.9 * STALL_NS);
    }

    /** Measures a heap that stalls at every 1,000th poll, once it has settled. */
    private static Map<Metric, Double> measure(Runnable stall) {
        SubjectKind heap = Subjects.named("binary-heap");
        AtomicInteger polls = new AtomicInteger(Integer.MIN_VALUE);
        Function<Load, Subject> stalling = load -> {
            Subject real = heap.create(load);
            return (Subject) Proxy.newProxyInstance(
                    Subject.class.getClassLoader(), new Class<?>[] {Subject.class}, (proxy, method, arguments) -> {
                        if (method.getName().equals("expire") && polls.incrementAndGet() == 1_000) {
                            polls.set(0);
                            stall.run();
                        }
                        return method.invoke(real, arguments);
                    });
        };
        SteadyLoad load =
                new SteadyLoad(new Trial(new SubjectKind(heap.info(), 10, stalling), Workloads.named("hold"), 10, 1));
        polls.set(0);
        return PauseMeter.measure(load, 0, 1_000);
    }
}
