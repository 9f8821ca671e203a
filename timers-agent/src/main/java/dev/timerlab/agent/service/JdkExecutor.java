package dev.timerlab.agent.service;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.agent.Bridge;
import dev.timerlab.agent.Fields;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import net.bytebuddy.asm.Advice;

/** {@code ScheduledThreadPoolExecutor}. A timer is the task that the executor makes, since a subclass may queue a decorator. */
final class JdkExecutor implements ServiceKind {
    private static final String KIND = "executor";
    private static final String EXECUTOR = "java.util.concurrent.ScheduledThreadPoolExecutor";
    private static final String TASK = EXECUTOR + "$ScheduledFutureTask";
    private static final String FUTURE = "java.util.concurrent.FutureTask";

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.advice(TASK, "<init>", Hook.ANY_ARGUMENTS, Schedule.class),
                Hook.advice(TASK, "setNextRunTime", 0, Schedule.class),
                Hook.advice(TASK, "run", 0, CommonAdvice.Run.class),
                Hook.beforeBody(FUTURE, "run", "call"),
                Hook.beforeBody(FUTURE, "runAndReset", "call"),
                Hook.advice(TASK, "cancel", 1, CommonAdvice.Cancel.class),
                Hook.advice(EXECUTOR + "$DelayedWorkQueue", "remove", 1, Remove.class));
    }

    @Override
    public Optional<Thread> thread(Object service) {
        return Fields.read(service, "workers")
                .flatMap(workers -> ((Set<?>) workers).stream().findAny())
                .flatMap(worker -> Fields.read(worker, "thread"))
                .map(Thread.class::cast);
    }

    @Override
    public Map<String, Object> settings(Object service) {
        ScheduledThreadPoolExecutor executor = (ScheduledThreadPoolExecutor) service;
        return Map.of("threads", executor.getCorePoolSize(), "remove-on-cancel", executor.getRemoveOnCancelPolicy());
    }

    /** After a shutdown, the executor takes no task but the next run of a periodic one. */
    static final class Schedule {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(
                @Advice.This RunnableScheduledFuture<?> task, @Advice.FieldValue("this$0") ExecutorService executor) {
            if (task.isPeriodic() || !executor.isShutdown()) {
                Bridge.current.scheduled(KIND, executor, task, System.nanoTime(), task.getDelay(NANOSECONDS));
            }
        }
    }

    /** A program may also take a task out of the queue without cancelling it. */
    static final class Remove {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.Argument(0) Object task, @Advice.Return boolean removed) {
            if (removed && !((Future<?>) task).isCancelled()) {
                Bridge.current.cancelled(task);
            }
        }
    }
}
