package dev.timerlab.agent.service;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.agent.Bridge;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import net.bytebuddy.asm.Advice;

/**
 * The delays of a {@code ForkJoinPool} from JDK 25 on, which also serve {@code orTimeout} and virtual threads. The service
 * is the pool's scheduling thread.
 */
final class ForkJoinDelays implements ServiceKind {
    private static final String KIND = "fork-join-pool";
    private static final String SCHEDULER = "java.util.concurrent.DelayScheduler";
    private static final String TASK = "java.util.concurrent.ForkJoinTask";

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public List<Hook> hooks() {
        if (!ScheduledExecutorService.class.isAssignableFrom(ForkJoinPool.class)) {
            return List.of();
        }
        return List.of(
                Hook.advice(SCHEDULER, "pend", 1, Pend.class),
                Hook.advice(TASK + "$InterruptibleTask", "exec", 0, CommonAdvice.Run.class),
                Hook.beforeBody(SCHEDULER + "$ScheduledForkJoinTask", "compute", "run", "call"),
                Hook.advice(TASK, "trySetCancelled", 0, Cancel.class));
    }

    @Override
    public String className(Object service, Object timer) {
        return ForkJoinPool.class.getName();
    }

    /** The same method also hands cancelled tasks to the scheduling thread. */
    static final class Pend {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.This Object scheduler, @Advice.Argument(0) Object task) {
            if (task instanceof ScheduledFuture<?> future && !future.isDone()) {
                boolean onCarrier = Thread.currentThread().getClass().getName().equals(VirtualThreadDelays.CARRIER);
                Bridge.current.scheduled(
                        onCarrier ? VirtualThreadDelays.KIND : KIND,
                        scheduler,
                        task,
                        System.nanoTime(),
                        future.getDelay(NANOSECONDS));
            }
        }
    }

    /** The status before the call is negative if the task was done. */
    static final class Cancel {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object task, @Advice.Return int before) {
            if (before >= 0 && task instanceof ScheduledFuture) {
                Bridge.current.cancelled(task);
            }
        }
    }
}
