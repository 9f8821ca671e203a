package dev.timerlab.agent.service;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.timerlab.agent.Bridge;
import java.util.List;
import java.util.TimerTask;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code java.util.Timer}. The service is its thread, which goes on when the timer itself has been collected. */
final class UtilTimer implements ServiceKind {
    private static final String KIND = "util-timer";
    private static final String TIMER = "java.util.Timer";
    private static final String QUEUE = "java.util.TaskQueue";

    /** Two values of a task's state. */
    private static final int NEW = 0;

    private static final int CANCELLED = 3;

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.advice(TIMER, "sched", 3, Schedule.class),
                Hook.advice(TIMER, "cancel", 0, End.class),
                Hook.advice(QUEUE, "removeMin", 0, RemoveFirst.class),
                Hook.advice(QUEUE, "rescheduleMin", 1, RepeatFirst.class),
                Hook.advice("java.util.TimerTask", "cancel", 0, CommonAdvice.Cancel.class));
    }

    @Override
    public String className(Object service, Object timer) {
        return TIMER;
    }

    /** The wall clock is read in whole milliseconds, so one is taken off, lest a timer fire before its recorded deadline. */
    static final class Schedule {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static boolean enter(
                @Advice.FieldValue("thread") Object thread,
                @Advice.Argument(0) Object task,
                @Advice.Argument(1) long wallMillis) {
            boolean isNew = (Integer) Bridge.current.read(task, "state") == NEW;
            if (isNew) {
                Bridge.current.scheduled(
                        KIND,
                        thread,
                        task,
                        System.nanoTime(),
                        MILLISECONDS.toNanos(wallMillis - System.currentTimeMillis() - 1));
            }
            return isNew;
        }

        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
        static void exit(
                @Advice.Enter boolean reported,
                @Advice.Argument(0) Object task,
                @Advice.Thrown @Nullable Throwable refusal) {
            if (reported && refusal != null) {
                Bridge.current.cancelled(task);
            }
        }
    }

    static final class RemoveFirst {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.FieldValue("queue") TimerTask[] heap) {
            if ((Integer) Bridge.current.read(heap[1], "state") == CANCELLED) {
                Bridge.current.cancelled(heap[1]);
            } else {
                Bridge.current.fired(heap[1]);
            }
        }
    }

    static final class RepeatFirst {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.FieldValue("queue") TimerTask[] heap, @Advice.Argument(0) long wallMillis) {
            Bridge.current.fired(heap[1]);
            Bridge.current.scheduled(
                    KIND,
                    Thread.currentThread(),
                    heap[1],
                    System.nanoTime(),
                    MILLISECONDS.toNanos(wallMillis - System.currentTimeMillis() - 1));
        }
    }

    static final class End {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.FieldValue("thread") Object thread) {
            Bridge.current.ended(thread);
        }
    }
}
