package dev.timerlab.agent.service;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.agent.Bridge;
import java.util.List;
import java.util.Set;
import net.bytebuddy.asm.Advice;

/** Kafka's {@code SystemTimer}, from 3.6 on. A task fires when the wheel refuses it as due, and it goes to an executor. */
final class KafkaTimer implements ServiceKind {
    private static final String KIND = "kafka-timer";
    private static final String PACKAGE = "kafka.server.util.timer.";
    private static final String TIMER = PACKAGE + "SystemTimer";

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.advice(TIMER, "add", 1, Add.class),
                Hook.advice(TIMER, "addTimerTaskEntry", 1, AddToWheel.class),
                new Hook(TIMER, "addTimerTaskEntry", 1, () -> new BodyCall(Set.of("submit"), true)),
                Hook.advice(PACKAGE + "TimerTask", "cancel", 0, Cancel.class),
                Hook.advice(TIMER, "close", 0, CommonAdvice.End.class),
                Hook.unsupported("kafka.utils.timer.SystemTimer", "add", 1, "the agent needs Kafka 3.6 or later"));
    }

    /** Kafka's clock is {@link System#nanoTime} in whole milliseconds. */
    static final class Add {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.This Object timer, @Advice.Argument(0) Object task) {
            long since = MILLISECONDS.toNanos(NANOSECONDS.toMillis(System.nanoTime()));
            long delay = MILLISECONDS.toNanos((Long) Bridge.current.read(task, "delayMs"));
            Bridge.current.scheduled(KIND, timer, task, since, delay);
        }
    }

    static final class AddToWheel {
        @Advice.OnMethodEnter(suppress = Throwable.class)
        static void enter(@Advice.Argument(0) Object entry) {
            Object task = Bridge.current.read(entry, "timerTask");
            Bridge.current.entering(task);
        }

        @Advice.OnMethodExit(suppress = Throwable.class, onThrowable = Throwable.class)
        static void exit(@Advice.Argument(0) Object entry) {
            Bridge.current.left(Bridge.current.read(entry, "timerTask"));
        }
    }

    static final class Cancel {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(@Advice.This Object task) {
            Bridge.current.cancelled(task);
        }
    }
}
