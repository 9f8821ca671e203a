package dev.timerlab.agent.service;

import static dev.timerlab.agent.hook.Hook.Operand.RESULT;
import static dev.timerlab.agent.hook.Hook.Operand.THIS;

import dev.timerlab.agent.hook.FieldReader;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.internal.recording.Event;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Netty's {@code HashedWheelTimer}. A timeout is reported as it is made, since it may fire before {@code newTimeout} returns. */
final class NettyWheel implements ServiceKind {
    private static final String TIMER = ".HashedWheelTimer";
    private static final String TIMEOUT = TIMER + "$HashedWheelTimeout";
    private static final String BODY = "run\\(L[^;]*Timeout;\\)V";

    private final FieldReader owner = new FieldReader("timer");
    private final FieldReader task = new FieldReader("task");
    private final FieldReader deadline = new FieldReader("deadline");
    private final FieldReader start = new FieldReader("startTime");
    private final FieldReader tick = new FieldReader("tickDuration");
    private final FieldReader wheel = new FieldReader("wheel");
    private final FieldReader thread = new FieldReader("workerThread");
    private final Reporter reporter;

    NettyWheel(Reporter reporter) {
        this.reporter = reporter;
    }

    @Override
    public String name() {
        return "hashed-wheel-timer";
    }

    @Override
    public List<Hook> hooks() {
        Hook.Site run = Hook.in(TIMEOUT, "run|expire");
        return List.of(
                Hook.in(TIMER, "<init>").atReturn(THIS).call(timer -> reporter.created(this, timer)),
                Hook.in(TIMEOUT, "<init>").atReturn(THIS).call(this::scheduled),
                Hook.in(TIMEOUT, "cancel").atReturn(THIS, RESULT).callIfTrue(timeout -> report(Event.CANCEL, timeout)),
                run.beforeCall(BODY, THIS).call(timeout -> report(Event.FIRE, timeout)),
                run.afterCall(BODY, THIS).call(timeout -> report(Event.DONE, timeout)),
                run.onFailedCall(BODY).call(timeout -> report(Event.DONE, timeout)),
                Hook.in(TIMER, "stop").atReturn(THIS).call(reporter::ended));
    }

    @Override
    public @Nullable Object thread(Object timer) {
        return thread.get(timer);
    }

    @Override
    public Map<String, Object> settings(Object timer) {
        return Map.of("tick-ns", tick.number(timer), "slots", ((Object[]) wheel.require(timer)).length);
    }

    private void scheduled(Object timeout) {
        long now = System.nanoTime();
        Object timer = owner.require(timeout);
        reporter.scheduled(
                reporter.inUse(this, timer),
                now,
                key(timeout),
                start.number(timer),
                deadline.number(timeout),
                task.get(timeout));
    }

    private void report(Event event, Object timeout) {
        reporter.report(event, reporter.find(owner.get(timeout)), key(timeout));
    }

    private long key(Object timeout) {
        return Reporter.key(timeout, deadline.number(timeout));
    }
}
