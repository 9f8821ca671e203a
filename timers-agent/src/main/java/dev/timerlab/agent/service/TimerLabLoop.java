package dev.timerlab.agent.service;

import dev.timerlab.agent.Bridge;
import dev.timerlab.agent.Fields;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledFuture;
import net.bytebuddy.asm.Advice;

/** TimerLab's own loop, and so both drop-ins. The service is the loop's queue. Loops on another clock are left out. */
final class TimerLabLoop implements ServiceKind {
    private static final String KIND = "timerlab-loop";
    private static final String TIMER = "timerlab.loop.LoopTimer";
    private static final String TASK = "timerlab.concurrent.DelayedTask";

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.advice(TIMER, "initDue", 1, Start.class),
                Hook.advice(TIMER, "swapDue", 2, Change.class),
                Hook.advice(TASK, "fire", 0, CommonAdvice.Run.class),
                Hook.beforeBody(TASK, "fire", "run", "call"),
                Hook.advice(TASK, "cancel", 1, CommonAdvice.Cancel.class),
                Hook.advice("timerlab.loop.SharedTimerQueue", "abandon", 0, CommonAdvice.End.class));
    }

    @Override
    public String className(Object service, Object timer) {
        if (Fields.read(service, "lateness").isPresent()) {
            return "dev.timerlab.concurrent.TimerScheduler";
        }
        return timer.getClass().getName().contains("timerlab.netty.")
                ? "dev.timerlab.netty.NettyTimer"
                : "dev.timerlab.loop.TimerLoop";
    }

    @Override
    public Optional<Thread> thread(Object service) {
        return Fields.read(service, "loop", "runner", "current").map(Thread.class::cast);
    }

    static final class Start {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(
                @Advice.This Object timer,
                @Advice.FieldValue("timers") Object queue,
                @Advice.Argument(0) long deadline) {
            Object clock = Bridge.current.read(queue, "clock");
            if (clock.getClass().getName().endsWith("timerlab.loop.SystemClock")) {
                Bridge.current.scheduled(KIND, queue, timer, (Long) Bridge.current.read(clock, "origin"), deadline);
            }
        }
    }

    /** Every later change is a swap of the timer's word. A scheduler's task can still be cancelled after that of its firing. */
    static final class Change {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(
                @Advice.This Object timer,
                @Advice.FieldValue("timers") Object queue,
                @Advice.FieldValue("due") long latest,
                @Advice.FieldValue("FIRED") long fired,
                @Advice.FieldValue("RUNNING") long running,
                @Advice.Argument(0) long from,
                @Advice.Argument(1) long to,
                @Advice.Return boolean swapped) {
            if (!swapped || (to == fired && timer instanceof ScheduledFuture)) {
                return;
            }
            if (to == fired || to == running) {
                Bridge.current.fired(timer);
                return;
            }
            Object clock = to > running ? Bridge.current.read(queue, "clock") : queue;
            if (clock.getClass().getName().endsWith("timerlab.loop.SystemClock")) {
                long origin = (Long) Bridge.current.read(clock, "origin");
                if (from == running) {
                    Bridge.current.scheduled(KIND, queue, timer, origin, to);
                } else if (from > running) {
                    Bridge.current.moved(timer, origin, to);
                }
            }
            // The word is read again here, since a cancel may have been reported just before the timer was set again.
            if (latest > fired && latest < running) {
                Bridge.current.cancelled(timer);
            }
        }
    }
}
