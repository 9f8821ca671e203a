package dev.timerlab.agent.service;

import dev.timerlab.agent.Bridge;
import java.util.concurrent.ScheduledFuture;
import net.bytebuddy.asm.Advice;

/** Advice that several kinds of service share. */
final class CommonAdvice {
    private CommonAdvice() {}

    /** For a method of a timer that returns whether it cancelled the timer. */
    static final class Cancel {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object timer, @Advice.Return boolean cancelled) {
            if (cancelled) {
                Bridge.current.cancelled(timer);
            }
        }
    }

    /** For a method in which a scheduled future runs, unless it is cancelled. */
    static final class Run {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.This Object task) {
            if (task instanceof ScheduledFuture) {
                Bridge.current.entering(task);
            }
        }

        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
        static void exit(@Advice.This Object task) {
            if (task instanceof ScheduledFuture) {
                Bridge.current.left(task);
            }
        }
    }

    /** For a method after which a service has no timers, for good. */
    static final class End {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object service) {
            Bridge.current.ended(service);
        }
    }
}
