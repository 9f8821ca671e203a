package dev.timerlab.agent.service;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.agent.Bridge;
import dev.timerlab.agent.Fields;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledFuture;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The scheduled tasks of Netty's event loops, in 4.1 and 4.2. */
final class NettyEventLoop implements ServiceKind {
    private static final String KIND = "netty-event-loop";
    private static final String LOOP = ".concurrent.AbstractScheduledEventExecutor";
    private static final String TASK = ".util.concurrent.ScheduledFutureTask";

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.advice(LOOP, "schedule", 1, Schedule.class),
                Hook.advice(TASK, "run", 0, Run.class),
                Hook.beforeBody(TASK, "run", "runTask", "call"),
                Hook.advice(TASK, "cancel", 1, CommonAdvice.Cancel.class),
                Hook.advice(TASK, "cancelWithoutRemove", 1, CommonAdvice.Cancel.class));
    }

    @Override
    public Optional<Thread> thread(Object service) {
        return Fields.read(service, "thread").map(Thread.class::cast);
    }

    static final class Schedule {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.This Object loop, @Advice.Argument(0) ScheduledFuture<?> task) {
            Bridge.current.scheduled(KIND, loop, task, System.nanoTime(), task.getDelay(NANOSECONDS));
        }

        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
        static void exit(@Advice.Argument(0) Object task, @Advice.Thrown @Nullable Throwable refusal) {
            if (refusal != null) {
                Bridge.current.cancelled(task);
            }
        }
    }

    /** A task's {@code run} also serves to move it to its loop's thread, and then it is still pending afterwards. */
    static final class Run {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.This Object task) {
            Bridge.current.entering(task);
        }

        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
        static void exit(@Advice.This ScheduledFuture<?> task, @Advice.FieldValue("periodNanos") long period) {
            try {
                if (period != 0 && !task.isDone()) {
                    Object loop = Bridge.current.read(task, "executor");
                    Bridge.current.rearmed(KIND, loop, task, System.nanoTime(), task.getDelay(NANOSECONDS));
                }
            } finally {
                Bridge.current.left(task);
            }
        }
    }
}
