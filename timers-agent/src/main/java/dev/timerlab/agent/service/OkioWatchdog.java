package dev.timerlab.agent.service;

import static dev.timerlab.agent.hook.Hook.Operand.RESULT;
import static dev.timerlab.agent.hook.Hook.Operand.THIS;

import dev.timerlab.agent.hook.FieldReader;
import dev.timerlab.agent.hook.Hook;
import dev.timerlab.agent.tracking.Reporter;
import dev.timerlab.agent.tracking.Service;
import dev.timerlab.agent.tracking.ServiceKind;
import dev.timerlab.internal.recording.Event;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Okio's {@code AsyncTimeout}, which has OkHttp's timeouts. There is one queue, so the service's instance is that class.
 * The watchdog's main loop cannot have hooks, so a run lasts from a timeout's removal until the thread next waits.
 */
final class OkioWatchdog implements ServiceKind {
    private static final String TIMEOUT = "okio.AsyncTimeout";

    /** The state of a timeout that is in the queue. Until Okio 3.6 it was a boolean. */
    private static final int QUEUED = 1;

    private final FieldReader state = new FieldReader("state", "inQueue");
    private final FieldReader duration = new FieldReader("timeoutNanos");
    private final FieldReader hasDeadline = new FieldReader("hasDeadline");
    private final FieldReader deadline = new FieldReader("deadlineNanoTime");
    private final FieldReader dueAt = new FieldReader("timeoutAt");
    private final Reporter reporter;

    OkioWatchdog(Reporter reporter) {
        this.reporter = reporter;
    }

    @Override
    public String name() {
        return "okio-watchdog";
    }

    @Override
    public List<Hook> hooks() {
        // Okio 1 has the method in the class itself, and later versions have it in the companion.
        Hook.Site early = Hook.in(TIMEOUT, "awaitTimeout").ifPresent();
        Hook.Site later = Hook.in(TIMEOUT + "$Companion", "awaitTimeout[$\\w]*");
        List<Hook> hooks = new ArrayList<>(List.of(
                Hook.in(TIMEOUT, "enter").atEntry(THIS).call(this::scheduled),
                Hook.in(TIMEOUT, "exit|cancel").atEntry(THIS).call(this::cancelled)));
        for (Hook.Site await : List.of(early, later)) {
            hooks.add(await.atReturn(RESULT).call(this::fired));
            hooks.add(await.atEntry()
                    .call(none -> reporter.finishRun(reporter.find(Thread.currentThread()), Event.DONE)));
        }
        return hooks;
    }

    @Override
    public String className(Object timeouts) {
        return ((Class<?>) timeouts).getName();
    }

    private void scheduled(Object timeout) {
        long now = System.nanoTime();
        long nanos = duration.number(timeout);
        boolean limited = hasDeadline.number(timeout) != 0;
        if (nanos != 0 || limited) {
            long delay = Math.min(
                    nanos == 0 ? Long.MAX_VALUE : nanos, limited ? deadline.number(timeout) - now : Long.MAX_VALUE);
            reporter.scheduled(
                    reporter.inUse(this, dueAt.declarer(timeout)), now, Reporter.key(timeout), now, delay, timeout);
        }
    }

    private void cancelled(Object timeout) {
        if (state.number(timeout) == QUEUED) {
            reporter.report(Event.CANCEL, reporter.find(dueAt.declarer(timeout)), Reporter.key(timeout));
        }
    }

    /** A watchdog that has long been idle gets a marker, which was never due. */
    private void fired(@Nullable Object timeout) {
        if (timeout != null && dueAt.number(timeout) != 0) {
            Service service = reporter.find(dueAt.declarer(timeout));
            reporter.alias(Thread.currentThread(), service);
            reporter.startRun(service, Reporter.key(timeout));
        }
    }
}
