package dev.timerlab.agent.service;

import static dev.timerlab.agent.hook.Hook.Operand.THIS;

import dev.timerlab.agent.hook.FieldReader;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.Service;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.internal.recording.Event;
import java.util.ArrayList;
import java.util.List;

/**
 * The {@code delay} and {@code withTimeout} of Kotlin's coroutines. Each {@code runBlocking} has an event loop of its own,
 * and timers move between loops, so they all count as one service. Its instance is the class of the timers.
 */
final class KotlinDelays implements ServiceKind {
    private static final String LOOP = "coroutines.EventLoopImplBase";

    private final FieldReader deadline = new FieldReader("nanoTime");
    private final FieldReader heap = new FieldReader("_heap");
    private final Reporter reporter;

    KotlinDelays(Reporter reporter) {
        this.reporter = reporter;
    }

    @Override
    public String name() {
        return "kotlin-coroutines";
    }

    @Override
    public List<Hook> hooks() {
        List<Hook> hooks = new ArrayList<>(hooksOf("$DelayedResumeTask", "resumeUndispatched"));
        hooks.addAll(hooksOf("$DelayedRunnableTask", "run"));
        hooks.add(Hook.in(LOOP + "$DelayedTask", "dispose").atEntry(THIS).call(this::disposed));
        return hooks;
    }

    @Override
    public String className(Object timers) {
        return ((Class<?>) timers).getPackageName() + ".EventLoop";
    }

    private List<Hook> hooksOf(String timerClass, String body) {
        Hook.Site run = Hook.in(LOOP + timerClass, "run");
        return List.of(
                Hook.in(LOOP + timerClass, "<init>").atReturn(THIS).call(this::scheduled),
                run.beforeCall(body, THIS).call(timer -> report(Event.FIRE, timer)),
                run.afterCall(body, THIS).call(timer -> report(Event.DONE, timer)),
                run.onFailedCall(body).call(timer -> report(Event.DONE, timer)));
    }

    private void scheduled(Object timer) {
        long now = System.nanoTime();
        Service service = reporter.inUse(this, deadline.declarer(timer));
        reporter.scheduled(service, now, Reporter.key(timer), now, deadline.number(timer) - now, timer);
    }

    /** A timer that has left its heap runs all the same. One that was disposed of has a marker in place of a heap. */
    private void disposed(Object timer) {
        Object holder = heap.get(timer);
        if (holder != null && !holder.getClass().getName().endsWith(".Symbol")) {
            report(Event.CANCEL, timer);
        }
    }

    private void report(Event event, Object timer) {
        reporter.report(event, reporter.find(deadline.declarer(timer)), Reporter.key(timer));
    }
}
