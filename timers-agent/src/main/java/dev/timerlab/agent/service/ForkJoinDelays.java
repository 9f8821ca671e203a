package dev.timerlab.agent.service;

import static dev.timerlab.agent.hook.Hook.Operand.FIRST_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.RESULT;
import static dev.timerlab.agent.hook.Hook.Operand.THIS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.agent.hook.FieldReader;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.internal.recording.Event;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;

/** The delays of a {@code ForkJoinPool} from JDK 25 on, which also serve {@code orTimeout} and virtual threads. */
final class ForkJoinDelays implements ServiceKind {
    private static final int FIRST_JDK = 25;
    private static final String POOL = "java.util.concurrent.ForkJoinPool";
    private static final String SCHEDULER = "java.util.concurrent.DelayScheduler";
    private static final String TASK = SCHEDULER + "$ScheduledForkJoinTask";

    private final FieldReader owner = new FieldReader("pool");
    private final FieldReader when = new FieldReader("when");
    private final FieldReader period = new FieldReader("nextDelay");
    private final FieldReader runnable = new FieldReader("runnable");
    private final FieldReader callable = new FieldReader("callable");
    private final FieldReader scheduler = new FieldReader("delayScheduler");
    private final FieldReader parallelism = new FieldReader("parallelism");
    private final FieldReader factory = new FieldReader("factory");
    private final Reporter reporter;

    ForkJoinDelays(Reporter reporter) {
        this.reporter = reporter;
    }

    @Override
    public String name() {
        return "fork-join-pool";
    }

    @Override
    public List<Hook> hooks() {
        if (Runtime.version().feature() < FIRST_JDK) {
            return List.of();
        }
        Hook.Site run = Hook.in(TASK, "compute");
        return List.of(
                Hook.in(POOL, "<init>\\(I.*").atReturn(THIS).call(pool -> reporter.created(this, pool)),
                // The constructor comes first, since orTimeout can cancel a task before it has handed it over.
                Hook.in(TASK, "<init>").atReturn(THIS).call(this::scheduled),
                Hook.in(TASK, "postExec").beforeCall("pend", THIS).call(this::scheduled),
                run.beforeCall("run|call", THIS).call(task -> report(Event.FIRE, task)),
                run.afterCall("run|call", THIS).call(task -> report(Event.DONE, task)),
                run.onFailedCall("run|call")
                        .call(task -> report(period.number(task) == 0 ? Event.DONE : Event.THROW, task)),
                Hook.in("java.util.concurrent.ForkJoinTask", "trySetCancelled")
                        .atReturn(THIS, RESULT)
                        .callWithNumber(this::cancelled),
                Hook.in(SCHEDULER, "tryStop").atReturn(FIRST_ARGUMENT, RESULT).callWithNumber((pool, left) -> {
                    if (left < 0) {
                        reporter.ended(pool);
                    }
                }));
    }

    @Override
    public @Nullable Object thread(Object pool) {
        return scheduler.get(pool);
    }

    @Override
    public Map<String, Object> settings(Object pool) {
        return factory.require(pool).getClass().getName().startsWith("java.lang.VirtualThread")
                ? Map.of("kind", "virtual-threads")
                : Map.of("threads", parallelism.number(pool));
    }

    private void scheduled(Object task) {
        ScheduledFuture<?> future = (ScheduledFuture<?>) task;
        long delay = future.getDelay(NANOSECONDS);
        long now = System.nanoTime();
        if (owner.get(task) instanceof ExecutorService pool && !pool.isShutdown()) {
            Object body = runnable.get(task);
            reporter.scheduled(
                    reporter.inUse(this, pool), now, key(task), now, delay, body == null ? callable.get(task) : body);
            if (future.isCancelled()) {
                report(Event.CANCEL, task);
            }
        }
    }

    /** This sees every task of every pool. The status before the call is negative if the task was done. */
    private void cancelled(Object task, long status) {
        if (status >= 0 && task.getClass().getName().equals(TASK)) {
            report(Event.CANCEL, task);
        }
    }

    /** A task forgets its pool when it is cancelled. */
    private void report(Event event, Object task) {
        Object pool = owner.get(task);
        if (pool == null) {
            reporter.reportInAny(event, this, key(task));
        } else {
            reporter.report(event, reporter.find(pool), key(task));
        }
    }

    private long key(Object task) {
        return Reporter.key(task, when.number(task));
    }
}
