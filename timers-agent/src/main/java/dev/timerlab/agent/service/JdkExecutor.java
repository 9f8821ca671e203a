package dev.timerlab.agent.service;

import static dev.timerlab.agent.hook.Hook.Operand.CALL_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.FIRST_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.RESULT;
import static dev.timerlab.agent.hook.Hook.Operand.THIS;

import dev.timerlab.agent.hook.FieldReader;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.Service;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.internal.recording.Event;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import org.jspecify.annotations.Nullable;

/**
 * {@code ScheduledThreadPoolExecutor}. A timer is the task that the executor makes, and its key is the task's sequence
 * number. A subclass may queue a wrapper instead, which may or may not pass its calls on to that task.
 */
final class JdkExecutor implements ServiceKind {
    private static final String POOL = "java.util.concurrent.ThreadPoolExecutor";
    private static final String EXECUTOR = "java.util.concurrent.ScheduledThreadPoolExecutor";
    private static final String TASK = EXECUTOR + "$ScheduledFutureTask";
    private static final String QUEUE = EXECUTOR + "$DelayedWorkQueue";
    private static final String FUTURE = "java.util.concurrent.FutureTask";

    /** The service's scratch value once its queue can stand for it. */
    private static final long QUEUE_KNOWN = 1;

    private final FieldReader owner = new FieldReader("this$0");
    private final FieldReader sequence = new FieldReader("sequenceNumber");
    private final FieldReader time = new FieldReader("time");
    private final FieldReader period = new FieldReader("period");
    private final FieldReader callable = new FieldReader("callable");
    private final FieldReader outer = new FieldReader("outerTask");
    private final FieldReader queue = new FieldReader("workQueue");
    private final FieldReader size = new FieldReader("size");
    private final FieldReader threads = new FieldReader("corePoolSize");
    private final FieldReader removeOnCancel = new FieldReader("removeOnCancel");
    private final FieldReader workers = new FieldReader("workers");
    private final FieldReader workerThread = new FieldReader("thread");
    private final Reporter reporter;

    /** The class of the executor's own tasks, once one has been seen. Naming it here would load it. */
    private volatile @Nullable Class<?> taskClass;

    JdkExecutor(Reporter reporter) {
        this.reporter = reporter;
    }

    @Override
    public String name() {
        return "executor";
    }

    @Override
    public List<Hook> hooks() {
        Hook.Site run = Hook.in(FUTURE, "run|runAndReset");
        return List.of(
                Hook.in(EXECUTOR, "<init>").atReturn(THIS).call(executor -> reporter.created(this, executor)),
                Hook.in(EXECUTOR, "schedule\\w*")
                        .afterCall("decorateTask", THIS, CALL_ARGUMENT, RESULT)
                        .handle((executor, task, queued, none) -> scheduled(executor, task, queued)),
                Hook.in(TASK, "setNextRunTime").atReturn(THIS).call(this::rearmed),
                run.beforeCall("call", THIS).call(task -> report(Event.FIRE, task)),
                run.afterCall("call", THIS).call(task -> report(Event.DONE, task)),
                run.onFailedCall("call").call(task -> report(isPeriodic(task) ? Event.THROW : Event.DONE, task)),
                Hook.in(FUTURE, "cancel").atReturn(THIS, RESULT).callIfTrue(task -> report(Event.CANCEL, task)),
                Hook.in(POOL, "getTask").atReturn(THIS, RESULT).callWithBoth(this::taken),
                Hook.in(EXECUTOR, "delayedExecute")
                        .beforeCall("reject", THIS, CALL_ARGUMENT)
                        .callWithBoth(this::removed),
                Hook.in(QUEUE, "remove\\(Ljava/lang/Object;\\)Z")
                        .atReturn(THIS, FIRST_ARGUMENT, RESULT)
                        .handle((from, task, none, found) -> removed(from, found == 0 ? null : task)),
                Hook.in(QUEUE, "poll\\(\\).*").atReturn(THIS, RESULT).callWithBoth(this::removed),
                Hook.in(QUEUE, "drainTo")
                        .beforeCall("finishPoll", THIS, CALL_ARGUMENT)
                        .callWithBoth(this::removed),
                Hook.in(QUEUE, "clear")
                        .atReturn(THIS)
                        .call(from -> reporter.report(Event.CLEAR, reporter.find(from), 0)),
                Hook.in(POOL, "purge").atEntry(THIS).call(reporter::startPurge),
                Hook.in(POOL, "purge").atReturn(THIS).call(reporter::finishPurge),
                Hook.in(POOL, "tryTerminate").beforeCall("terminated", THIS).call(reporter::ended));
    }

    @Override
    public @Nullable Object thread(Object executor) {
        Iterator<?> all = ((Set<?>) workers.require(executor)).iterator();
        return all.hasNext() ? workerThread.get(all.next()) : null;
    }

    @Override
    public Map<String, Object> settings(Object executor) {
        return Map.of("threads", threads.number(executor), "remove-on-cancel", removeOnCancel.number(executor) != 0);
    }

    @Override
    public long queued(Object executor) {
        return size.number(queue.require(executor));
    }

    private void scheduled(Object executor, Object task, @Nullable Object queued) {
        long now = System.nanoTime();
        if (taskClass == null) {
            taskClass = task.getClass();
        }
        if (queued != null && !((ExecutorService) executor).isShutdown()) {
            set(executor, task, queued, now);
        }
    }

    /** A cancel may have been reported just before this, and is then reported again. */
    private void rearmed(Object task) {
        taskClass = task.getClass();
        set(owner.require(task), task, outer.require(task), System.nanoTime());
        if (((Future<?>) task).isCancelled()) {
            report(Event.CANCEL, task);
        }
    }

    private void set(Object executor, Object task, Object queued, long now) {
        Service service = reporter.inUse(this, executor);
        if (service != null && service.scratch != QUEUE_KNOWN) {
            service.scratch = QUEUE_KNOWN;
            reporter.alias(queue.require(executor), service);
        }
        reporter.scheduled(service, now, sequence.number(task), now, time.number(task) - now, callable.get(task));
        if (queued != task) {
            reporter.report(Event.WRAP, service, sequence.number(task), Reporter.key(queued));
        }
    }

    /** This sees every {@code FutureTask} of the program. One that is also scheduled may be a wrapper. */
    private void report(Event event, Object future) {
        if (future.getClass() == taskClass) {
            reporter.report(event, reporter.find(owner.get(future)), sequence.number(future));
        } else if (future instanceof RunnableScheduledFuture
                && !future.getClass().getName().equals(TASK)) {
            reporter.reportInAny(event, this, Reporter.key(future));
        }
    }

    /** This sees every pool of the program. */
    private void taken(Object pool, @Nullable Object task) {
        if (task instanceof RunnableScheduledFuture<?> wrapper && task.getClass() != taskClass) {
            Service service = reporter.find(pool);
            if (service != null) {
                reporter.report(wrapper.isCancelled() ? Event.DROP : Event.TAKE, service, Reporter.key(wrapper));
            }
        }
    }

    /** A task can leave the queue, or be refused, without being cancelled. */
    private void removed(Object executorOrQueue, @Nullable Object task) {
        if (task instanceof Future<?> future && future.getClass() == taskClass) {
            if (!future.isCancelled()) {
                report(Event.DROP, future);
            }
        } else if (task != null) {
            reporter.report(Event.DROP, reporter.find(executorOrQueue), Reporter.key(task));
        }
    }

    private boolean isPeriodic(Object future) {
        return future.getClass() == taskClass
                ? period.number(future) != 0
                : future instanceof RunnableScheduledFuture<?> wrapper && wrapper.isPeriodic();
    }
}
