package dev.timerlab.agent.tracking;

import static java.util.Map.entry;

import dev.timerlab.agent.hook.FieldReader;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Numbers the classes of the program's tasks, from 1. It looks through the wrappers that libraries put around a task. */
public final class TaskClasses {
    /** Tasks of any further class get the number 0, which has no name. */
    private static final int MOST_CLASSES = 4095;

    private static final int DEEPEST_WRAPPING = 8;

    /** The field that holds the task, by the end of the wrapper's name. */
    private static final Map<String, String> WRAPPERS = Map.ofEntries(
            entry("java.util.concurrent.Executors$RunnableAdapter", "task"),
            entry("java.util.concurrent.FutureTask", "callable"),
            entry("java.util.concurrent.CompletableFuture$TaskSubmitter", "action"),
            entry("java.util.concurrent.CompletableFuture$AsyncRun", "fn"),
            entry("java.util.concurrent.CompletableFuture$AsyncSupply", "fn"),
            entry(".concurrent.PromiseTask$RunnableAdapter", "task"),
            entry(".concurrent.TrustedListenableFutureTask", "task"),
            entry("$TrustedFutureInterruptibleTask", "callable"),
            entry("$NeverSuccessfulListenableFutureTask", "delegate"),
            entry(".scheduling.concurrent.ReschedulingRunnable", "delegate"),
            entry(".scheduling.support.DelegatingErrorHandlingRunnable", "delegate"),
            entry(".scheduling.config.Task$OutcomeTrackingRunnable", "runnable"),
            entry(".scheduling.support.ScheduledMethodRunnable", "target"),
            entry("reactor.core.scheduler.SchedulerTask", "task"),
            entry("reactor.core.scheduler.WorkerTask", "task"),
            entry("reactor.core.scheduler.PeriodicSchedulerTask", "task"),
            entry("reactor.core.scheduler.PeriodicWorkerTask", "task"),
            entry("grpc.internal.LogExceptionRunnable", "task"),
            entry("coroutines.EventLoopImplBase$DelayedResumeTask", "cont"),
            entry("coroutines.EventLoopImplBase$DelayedRunnableTask", "block"),
            entry("coroutines.CancellableContinuationImpl", "delegate"),
            entry("coroutines.internal.DispatchedContinuation", "continuation"),
            entry("coroutines.TimeoutCoroutine", "uCont"));

    private record TaskClass(int number, @Nullable FieldReader wrapped) {}

    private static final TaskClass UNNAMED = new TaskClass(0, null);

    private final WeakTable<TaskClass> byClass = new WeakTable<>(known -> false);
    private final AtomicReferenceArray<@Nullable String> names = new AtomicReferenceArray<>(MOST_CLASSES + 1);
    private final AtomicInteger count = new AtomicInteger();

    /** Returns the name of a class that has a number. A lambda goes by the class that contains it. */
    public String name(int number) {
        return Objects.requireNonNull(names.get(number));
    }

    int numberOf(@Nullable Object task) {
        int number = 0;
        Object inner = task;
        for (int depth = 0; inner != null && depth < DEEPEST_WRAPPING; depth++) {
            TaskClass known = byClass.get(inner.getClass());
            known = known == null ? learn(inner) : known;
            number = known.number();
            inner = known.wrapped() == null ? null : known.wrapped().get(inner);
        }
        return number;
    }

    private TaskClass learn(Object task) {
        int number = count.get() < MOST_CLASSES ? count.incrementAndGet() : Integer.MAX_VALUE;
        if (number > MOST_CLASSES) {
            return UNNAMED;
        }
        String name = task.getClass().getName();
        int lambda = name.indexOf("$$Lambda");
        names.set(number, lambda < 0 ? name : name.substring(0, lambda));
        FieldReader wrapped = null;
        for (Map.Entry<String, String> wrapper : WRAPPERS.entrySet()) {
            if (name.endsWith(wrapper.getKey())) {
                wrapped = new FieldReader(wrapper.getValue());
            }
        }
        return byClass.putIfAbsent(
                task.getClass(), new TaskClass(number, wrapped != null && wrapped.isIn(task) ? wrapped : null));
    }
}
