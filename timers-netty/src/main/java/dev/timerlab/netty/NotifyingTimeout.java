package dev.timerlab.netty;

import dev.timerlab.internal.LoopControl;
import io.netty.util.Timeout;
import io.netty.util.Timer;
import io.netty.util.TimerTask;
import java.util.Arrays;
import java.util.concurrent.RejectedExecutionException;

/**
 * The timeout of a task that overrides {@link TimerTask#cancelled}. Each cancel sends a message to the loop's thread, which
 * calls that method. Most tasks do not override it, and get a plain {@link LoopTimeout}, which costs no message.
 */
final class NotifyingTimeout implements Timeout, TimerTask {
    /** Netty 4.2 added the method. On 4.1 no task is told of a cancel, even one that has a method of that name. */
    private static final boolean NETTY_NOTIFIES = Arrays.stream(TimerTask.class.getMethods())
            .anyMatch(method -> method.getName().equals("cancelled"));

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

    private final LoopControl control;
    private final TimerTask task;

    NotifyingTimeout(NettyTimer timer, TimerTask task) {
        this.control = timer.control;
        this.task = task;
        inner = new LoopTimeout(timer, this);
    }

    static boolean isNeededFor(TimerTask task) {
        return NETTY_NOTIFIES && LISTENS.get(task.getClass());
    }

    @Override
    public void run(Timeout fired) throws Exception {
        task.run(this);
    }

    @Override
    public boolean cancel() {
        Runnable tell = () -> task.cancelled(this);
        if (!inner.cancel()) {
            return false;
        }
        try {
            control.executeWithoutWaiting(tell);
        } catch (RejectedExecutionException | OutOfMemoryError cannotSend) {
            control.loop().dispatch(tell);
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
