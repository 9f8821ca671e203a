package dev.timerlab.netty;

import dev.timerlab.loop.TimerLoop;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import java.util.concurrent.RejectedExecutionException;

/**
 * The timeout of a task that overrides {@link TimerTask#cancelled}. Telling it costs a message to the loop's thread for
 * each cancel, which the many tasks that do not listen are spared.
 */
final class NotifyingTimeout implements Timeout, TimerTask {
    private static final ClassValue<Boolean> LISTENS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                return type.getMethod("cancelled", Timeout.class).getDeclaringClass() != TimerTask.class;
            } catch (NoSuchMethodException | LinkageError cannotTell) {
                return true;
            }
        }
    };

    final LoopTimeout inner;

    private final TimerLoop loop;
    private final TimerTask task;

    NotifyingTimeout(NettyTimer timer, TimerTask task) {
        this.loop = timer.loop;
        this.task = task;
        inner = new LoopTimeout(timer, this);
    }

    static boolean isNeededFor(TimerTask task) {
        return LISTENS.get(task.getClass());
    }

    @Override
    public void run(Timeout fired) throws Exception {
        task.run(this);
    }

    @Override
    public boolean cancel() {
        if (!inner.cancel()) {
            return false;
        }
        Runnable tell = () -> task.cancelled(this);
        try {
            loop.execute(tell);
        } catch (RejectedExecutionException stopping) {
            loop.dispatch(tell);
        }
        return true;
    }

    @Override
    public Timer timer() {
        return inner.timer();
    }

    @Override
    public TimerTask task() {
        return task;
    }

    @Override
    public boolean isExpired() {
        return inner.isExpired();
    }

    @Override
    public boolean isCancelled() {
        return inner.isCancelled();
    }

    @Override
    public String toString() {
        return inner.toString();
    }
}
