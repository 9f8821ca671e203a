package dev.timerlab.loop;

import dev.timerlab.internal.LoopControl;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Connects an adapter to the parts of its loop. */
record AdapterControl(TimerLoop loop) implements LoopControl {
    @Override
    public void dispatchWith(Dispatcher dispatcher) {
        loop.dispatch.current = dispatcher;
    }

    @Override
    public void ensureStarted(BooleanSupplier idle) {
        loop.runner.ensureStarted(idle);
    }

    @Override
    public Thread newThread(Runnable work) {
        return loop.runner.newThread(work);
    }

    @Override
    public long nextPollTime() {
        return loop.timers.nextPollTime();
    }

    @Override
    public long nextUpkeepTime() {
        return loop.timers.nextUpkeepTime();
    }

    @Override
    public void wake() {
        loop.waiter.wake();
    }

    @Override
    public @Nullable LoopTimer claimDue(long now, boolean timeHasMoved) {
        return loop.timers.claimDue(now, timeHasMoved);
    }

    @Override
    public long dueTimeOfRun(LoopTimer periodic) {
        return ((PeriodicTimer) periodic).runDue;
    }

    @Override
    public void run(LoopTimer claimed) {
        claimed.runClaimed();
    }

    @Override
    public void executeWithoutWaiting(Runnable task) {
        loop.executeWithoutWaiting(task);
    }

    @Override
    public void report(Throwable failure) {
        loop.callbacks.report(failure);
    }

    @Override
    public int countWaiting() {
        return loop.timers.countWaiting();
    }

    @Override
    public long countCancelled() {
        return loop.pending.cancelled();
    }

    @Override
    public int nextSequence() {
        return (int) loop.pending.stripes.current().started;
    }

    @Override
    public List<LoopTimer> listTimers() {
        return loop.timers.list();
    }
}
