package dev.timerlab.agent.service;

import static dev.timerlab.agent.hook.Hook.Operand.FIRST_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.RESULT;
import static dev.timerlab.agent.hook.Hook.Operand.THIS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.agent.hook.FieldReader;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.Service;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.internal.recording.Event;
import java.util.List;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The scheduled tasks of Netty's event loops, in 4.1 and 4.2. A task's deadline changes, so it is no part of the key. */
final class NettyEventLoop implements ServiceKind {
    private static final String LOOP = ".concurrent.AbstractScheduledEventExecutor";
    private static final String TASK = ".util.concurrent.ScheduledFutureTask";
    private static final String BODY = "runTask|call";

    private final FieldReader owner = new FieldReader("executor");
    private final FieldReader body = new FieldReader("task");
    private final FieldReader period = new FieldReader("periodNanos");
    private final FieldReader thread = new FieldReader("thread");
    private final Reporter reporter;

    NettyEventLoop(Reporter reporter) {
        this.reporter = reporter;
    }

    @Override
    public String name() {
        return "netty-event-loop";
    }

    @Override
    public List<Hook> hooks() {
        Hook.Site schedule = Hook.in(LOOP, "schedule\\(L[^;]*ScheduledFutureTask;\\).*");
        Hook.Site run = Hook.in(TASK, "run");
        return List.of(
                Hook.in(LOOP, "<init>").atReturn(THIS).call(loop -> reporter.created(this, loop)),
                schedule.atEntry(FIRST_ARGUMENT).call(this::scheduled),
                Hook.in(TASK, "cancel|cancelWithoutRemove")
                        .atReturn(THIS, RESULT)
                        .callIfTrue(task -> report(Event.CANCEL, task)),
                run.beforeCall(BODY, THIS).call(task -> report(Event.FIRE, task)),
                run.afterCall(BODY, THIS).call(this::finished),
                run.onFailedCall(BODY).call(task -> report(period.number(task) == 0 ? Event.DONE : Event.THROW, task)),
                run.atReturn(THIS).call(this::rearmed));
    }

    @Override
    public @Nullable Object thread(Object loop) {
        return thread.get(loop);
    }

    /** A loop that has shut down refuses the task. */
    private void scheduled(Object task) {
        long delay = ((Delayed) task).getDelay(NANOSECONDS);
        long now = System.nanoTime();
        if (owner.get(task) instanceof ExecutorService loop && !loop.isShutdown()) {
            reporter.scheduled(reporter.inUse(this, loop), now, Reporter.key(task), now, delay, body.get(task));
        }
    }

    /** The method {@code run} also serves to move a task to its loop's thread, so this marks a task that really ran. */
    private void finished(Object task) {
        report(Event.DONE, task);
        Service service = period.number(task) == 0 ? null : reporter.inUse(this, owner.require(task));
        if (service != null) {
            service.scratch = Reporter.key(task);
        }
    }

    /** A cancel may have been reported just before this, and is then reported again. */
    private void rearmed(Object task) {
        Service service = period.number(task) == 0 ? null : reporter.find(owner.get(task));
        if (service != null && service.scratch == Reporter.key(task)) {
            service.scratch = 0;
            Future<?> future = (Future<?>) task;
            if (!future.isDone()) {
                scheduled(task);
                if (future.isDone()) {
                    report(Event.CANCEL, task);
                }
            }
        }
    }

    private void report(Event event, Object task) {
        reporter.report(event, reporter.find(owner.get(task)), Reporter.key(task));
    }
}
