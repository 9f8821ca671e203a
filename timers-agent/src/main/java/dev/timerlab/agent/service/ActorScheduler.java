package dev.timerlab.agent.service;

import static dev.timerlab.agent.hook.Hook.Operand.CALL_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.RESULT;
import static dev.timerlab.agent.hook.Hook.Operand.THIS;

import dev.timerlab.agent.hook.FieldReader;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.Service;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.internal.recording.Event;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler of Pekko and Akka. It rounds a delay up to whole ticks before the hooks see it. It hands each task to a
 * dispatcher, so a run is only that handing over.
 */
final class ActorScheduler implements ServiceKind {
    private static final String SCHEDULER = ".actor.LightArrayRevolverScheduler";
    private static final String HOLDER = SCHEDULER + "$TaskHolder";

    private final FieldReader tick = new FieldReader("tickNanos");
    private final FieldReader thread = new FieldReader("timerThread");
    private final FieldReader ticks = new FieldReader("ticks");
    private final FieldReader task = new FieldReader("task");
    private final Reporter reporter;

    ActorScheduler(Reporter reporter) {
        this.reporter = reporter;
    }

    @Override
    public String name() {
        return "actor-scheduler";
    }

    @Override
    public List<Hook> hooks() {
        Hook.Site run = Hook.in(HOLDER, "executeTask");
        return List.of(
                Hook.in(SCHEDULER, "<init>").atReturn(THIS).call(scheduler -> reporter.created(this, scheduler)),
                Hook.in(SCHEDULER, ".*schedule")
                        .beforeCall("add", THIS, CALL_ARGUMENT)
                        .callWithBoth(this::scheduled),
                Hook.in(HOLDER, "cancel")
                        .atReturn(THIS, RESULT)
                        .callIfTrue(holder -> reporter.reportInAny(Event.CANCEL, this, Reporter.key(holder))),
                run.beforeCall("execute", THIS).call(holder -> report(Event.FIRE, holder)),
                run.afterCall("execute", THIS).call(holder -> report(Event.DONE, holder)),
                run.onFailedCall("execute").call(holder -> report(Event.DONE, holder)),
                Hook.in(SCHEDULER, "close").atReturn(THIS).call(reporter::ended));
    }

    @Override
    public @Nullable Object thread(Object scheduler) {
        return thread.get(scheduler);
    }

    @Override
    public Map<String, Object> settings(Object scheduler) {
        return Map.of("tick-ns", tick.number(scheduler));
    }

    /** A holder does not know its scheduler, but it fires on that scheduler's thread. */
    private void scheduled(Object scheduler, Object holder) {
        long now = System.nanoTime();
        Service service = reporter.inUse(this, scheduler);
        reporter.alias(thread.require(scheduler), service);
        long delay = ticks.number(holder) * tick.number(scheduler);
        reporter.scheduled(service, now, Reporter.key(holder), now, delay, task.get(holder));
    }

    private void report(Event event, Object holder) {
        reporter.report(event, reporter.find(Thread.currentThread()), Reporter.key(holder));
    }
}
