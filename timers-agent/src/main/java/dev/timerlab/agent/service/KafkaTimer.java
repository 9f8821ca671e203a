package dev.timerlab.agent.service;

import static dev.timerlab.agent.hook.Hook.Operand.FIRST_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.SECOND_ARGUMENT;
import static dev.timerlab.agent.hook.Hook.Operand.THIS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.timerlab.agent.hook.FieldReader;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.Service;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.internal.recording.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Kafka's {@code SystemTimer}, from 3.6 on. It hands the tasks that are due to a pool of one thread, where they fire. */
final class KafkaTimer implements ServiceKind {
    private static final String PACKAGE = "kafka.server.util.timer.";
    private static final String TIMER = PACKAGE + "SystemTimer";
    private static final String POOL = "java.util.concurrent.ThreadPoolExecutor";

    private final FieldReader pool = new FieldReader("taskExecutor");
    private final FieldReader delay = new FieldReader("delayMs");
    private final FieldReader entry = new FieldReader("timerTaskEntry");
    private final FieldReader callable = new FieldReader("callable");
    private final FieldReader adapted = new FieldReader("task");
    private final Reporter reporter;

    private volatile boolean used;

    KafkaTimer(Reporter reporter) {
        this.reporter = reporter;
    }

    @Override
    public String name() {
        return "kafka-timer";
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.in(TIMER, "<init>").atReturn(THIS).call(timer -> reporter.created(this, timer)),
                Hook.in(TIMER, "add").atEntry(THIS, FIRST_ARGUMENT).callWithBoth(this::scheduled),
                Hook.in(PACKAGE + "TimerTask", "cancel").atEntry(THIS).call(this::cancelled),
                Hook.in(POOL, "beforeExecute").atEntry(THIS, SECOND_ARGUMENT).callWithBoth(this::fired),
                Hook.in(POOL, "afterExecute").atEntry(THIS).call(own -> reporter.finishRun(serviceOf(own), Event.DONE)),
                Hook.in(TIMER, "close").atReturn(THIS).call(reporter::ended));
    }

    /** Adding a task again cancels its earlier entry. Kafka's clock is {@link System#nanoTime} in whole milliseconds. */
    private void scheduled(Object timer, Object task) {
        long now = System.nanoTime();
        if (!used) {
            used = true;
        }
        cancelled(task);
        Service service = reporter.inUse(this, timer);
        reporter.alias(pool.require(timer), service);
        long since = MILLISECONDS.toNanos(NANOSECONDS.toMillis(now));
        reporter.scheduled(service, now, key(task), since, MILLISECONDS.toNanos(delay.number(task)), task);
    }

    private void cancelled(Object task) {
        if (entry.get(task) != null) {
            reporter.reportInAny(Event.CANCEL, this, key(task));
        }
    }

    private void fired(Object own, Object future) {
        Service service = serviceOf(own);
        if (service != null) {
            reporter.startRun(service, key(adapted.require(callable.require(future))));
        }
    }

    /** This sees every pool of the program. */
    private @Nullable Service serviceOf(Object anyPool) {
        Service service = used ? reporter.find(anyPool) : null;
        return service != null && service.kind() == this ? service : null;
    }

    private long key(Object task) {
        return Reporter.key(task, delay.number(task));
    }
}
