package dev.timerlab.agent.service;

import static dev.timerlab.agent.hook.Hook.Operand.CALL_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.FIRST_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.RESULT;
import static dev.timerlab.agent.hook.Hook.Operand.THIS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.timerlab.agent.hook.FieldReader;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.Service;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.internal.recording.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code java.util.Timer}. The service is its queue, which goes on when the timer itself has been collected. The thread's
 * main loop cannot have hooks, so a task's run lasts from its removal until the thread next looks at the queue.
 */
final class UtilTimer implements ServiceKind {
    private static final String TIMER = "java.util.Timer";
    private static final String QUEUE = "java.util.TaskQueue";

    /** The state of a cancelled task. */
    private static final int CANCELLED = 3;

    /** The service's scratch value while the program cancels the whole timer. */
    private static final long CLEARING = 1;

    private final FieldReader queue = new FieldReader("queue");
    private final FieldReader size = new FieldReader("size");
    private final FieldReader state = new FieldReader("state");
    private final FieldReader wallTime = new FieldReader("nextExecutionTime");
    private final FieldReader period = new FieldReader("period");
    private final FieldReader thread = new FieldReader("thread");
    private final Reporter reporter;

    UtilTimer(Reporter reporter) {
        this.reporter = reporter;
    }

    @Override
    public String name() {
        return "util-timer";
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.in(TIMER, "<init>")
                        .atReturn(THIS)
                        .call(timer -> reporter.created(this, queue.require(timer), timer.getClass())),
                Hook.in(TIMER, "sched").beforeCall("add", THIS, CALL_ARGUMENT).callWithBoth(this::scheduled),
                Hook.in("java.util.TimerTask", "cancel")
                        .atReturn(THIS, RESULT)
                        .callIfTrue(task -> reporter.reportInAny(Event.CANCEL, this, key(task))),
                Hook.in(QUEUE, "removeMin").atEntry(THIS).call(this::fired),
                Hook.in(QUEUE, "rescheduleMin").atEntry(THIS, FIRST_ARGUMENT).callWithNumber(this::repeated),
                Hook.in(QUEUE, "isEmpty")
                        .atEntry(THIS)
                        .call(tasks -> reporter.finishRun(reporter.find(tasks), Event.DONE)),
                Hook.in(TIMER, "purge").atEntry(THIS).call(timer -> reporter.startPurge(queue.require(timer))),
                Hook.in(TIMER, "purge").atReturn(THIS).call(timer -> reporter.finishPurge(queue.require(timer))),
                Hook.in(TIMER, "cancel").beforeCall("clear", CALL_ARGUMENT).call(this::cancelling),
                Hook.in(QUEUE, "clear").atEntry(THIS).call(this::cleared));
    }

    @Override
    public String className(Object tasks) {
        return TIMER;
    }

    @Override
    public long queued(Object tasks) {
        return size.number(tasks);
    }

    /** The task can be cancelled already, and then the cancel is reported again. */
    private void scheduled(Object timer, Object task) {
        Service service = reporter.inUse(this, queue.require(timer));
        reporter.runsOn(service, (Thread) thread.require(timer));
        set(service, task, wallTime.number(task));
        if (state.number(task) == CANCELLED) {
            reporter.report(Event.CANCEL, service, key(task));
        }
    }

    private void fired(Object tasks) {
        Object task = heap(tasks)[1];
        if (state.number(task) != CANCELLED) {
            reporter.startRun(reporter.find(tasks), key(task));
        }
    }

    private void repeated(Object tasks, long wallMillis) {
        fired(tasks);
        set(reporter.inUse(this, tasks), heap(tasks)[1], wallMillis);
    }

    private void cancelling(Object tasks) {
        Service service = reporter.find(tasks);
        if (service != null) {
            service.scratch = CLEARING;
        }
    }

    /** Unless the program clears the queue, its thread is ending. If a task is still running then, that task has thrown. */
    private void cleared(Object tasks) {
        Service service = reporter.find(tasks);
        if (service != null && service.scratch == CLEARING) {
            service.scratch = 0;
            reporter.report(Event.CLEAR, service, 0);
        } else {
            reporter.finishRun(service, hasPeriodicTask(tasks) ? Event.THROW : Event.DONE);
            reporter.ended(tasks);
        }
    }

    /** Any task that throws ends the thread, and with it every periodic task. */
    private boolean hasPeriodicTask(Object tasks) {
        for (Object task : heap(tasks)) {
            if (task != null && period.number(task) != 0 && state.number(task) != CANCELLED) {
                return true;
            }
        }
        return false;
    }

    /** The wall clock is read in whole milliseconds, so one is taken off, lest a timer fire before its recorded deadline. */
    private void set(@Nullable Service service, Object task, long wallMillis) {
        long now = System.nanoTime();
        long delay = MILLISECONDS.toNanos(wallMillis - System.currentTimeMillis() - 1);
        reporter.scheduled(service, now, Reporter.key(task, wallMillis), now, delay, task);
    }

    private long key(Object task) {
        return Reporter.key(task, wallTime.number(task));
    }

    private Object[] heap(Object tasks) {
        return (Object[]) queue.require(tasks);
    }
}
