package dev.timerlab.concurrent;

import dev.timerlab.Deadlines;
import dev.timerlab.internal.LoopControl;
import dev.timerlab.loop.LoopTimer;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the tasks on the thread that runs the loop. */
final class SingleThread extends TaskThreads {
    /** Where that thread comes from. */
    enum Kind {
        /** The first task starts it, and it ends with the loop. */
        KEPT,
        /** It ends whenever no task is pending, and the next task starts another. */
        ON_DEMAND,
        /** The scheduler's user runs the loop. */
        BORROWED
    }

    /** How long a thread that may end stays without a task. */
    private static final long KEEP_ALIVE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final Kind kind;
    private final RunCounts counts = new RunCounts();
    private final BooleanSupplier mayEnd = this::mayEnd;

    /** The thread while it runs tasks. The monitor of the counts keeps an interrupt from reaching it at any other time. */
    private @Nullable Thread firing;

    private int firedInLastTurn;

    SingleThread(LoopControl control, Kind kind, Consumer<List<LoopTimer>> whenEnded) {
        super(control, whenEnded);
        this.kind = kind;
    }

    @Override
    void startThreads() {
        if (kind != Kind.BORROWED) {
            control.ensureStarted(mayEnd);
        }
    }

    @Override
    public long nextPollTime() {
        long next = control.nextPollTime();
        return kind == Kind.ON_DEMAND ? Math.min(next, Deadlines.after(clock.now(), KEEP_ALIVE_NANOS)) : next;
    }

    @Override
    public int expire(long now, int limit) {
        int fired = 0;
        setFiring(Thread.currentThread());
        try {
            for (LoopTimer timer; fired < limit && (timer = control.claimDue(now, fired == 0)) != null; fired++) {
                run(timer, counts);
            }
        } finally {
            setFiring(null);
            Thread.interrupted();
        }
        firedInLastTurn = fired;
        return fired;
    }

    @Override
    void interruptThreads() {
        synchronized (counts) {
            if (firing != null) {
                firing.interrupt();
            }
        }
    }

    @Override
    List<RunCounts> counts() {
        return List.of(counts);
    }

    private boolean mayEnd() {
        return kind == Kind.ON_DEMAND && firedInLastTurn == 0 && control.loop().pending() == 0;
    }

    private void setFiring(@Nullable Thread thread) {
        synchronized (counts) {
            firing = thread;
        }
    }
}
