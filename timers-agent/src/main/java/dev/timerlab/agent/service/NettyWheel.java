package dev.timerlab.agent.service;

import dev.timerlab.agent.Bridge;
import dev.timerlab.agent.Fields;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.bytebuddy.asm.Advice;

/** Netty's {@code HashedWheelTimer}. A timeout is reported as it is made, since it may fire before {@code newTimeout} returns. */
final class NettyWheel implements ServiceKind {
    private static final String KIND = "hashed-wheel-timer";
    private static final String TIMER = ".HashedWheelTimer";
    private static final String TIMEOUT = TIMER + "$HashedWheelTimeout";

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.advice(TIMEOUT, "<init>", 3, Create.class),
                Hook.advice(TIMEOUT, "compareAndSetState", 2, ChangeState.class),
                Hook.advice(TIMER, "stop", 0, CommonAdvice.End.class));
    }

    @Override
    public Optional<Thread> thread(Object service) {
        return Fields.read(service, "workerThread").map(Thread.class::cast);
    }

    @Override
    public Map<String, Object> settings(Object service) {
        return Map.of(
                "tick-ns",
                Fields.read(service, "tickDuration").orElseThrow(),
                "slots",
                ((Object[]) Fields.read(service, "wheel").orElseThrow()).length);
    }

    static final class Create {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(
                @Advice.This Object timeout, @Advice.Argument(0) Object timer, @Advice.Argument(2) long deadline) {
            Bridge.current.scheduled(KIND, timer, timeout, (Long) Bridge.current.read(timer, "startTime"), deadline);
        }
    }

    static final class ChangeState {
        @Advice.OnMethodExit(suppress = Throwable.class)
        static void exit(
                @Advice.This Object timeout,
                @Advice.Argument(1) int state,
                @Advice.FieldValue("ST_EXPIRED") int expired,
                @Advice.Return boolean changed) {
            if (changed && state == expired) {
                Bridge.current.fired(timeout);
            } else if (changed) {
                Bridge.current.cancelled(timeout);
            }
        }
    }
}
