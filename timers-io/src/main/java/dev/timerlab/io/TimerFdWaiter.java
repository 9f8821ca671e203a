package dev.timerlab.io;

import dev.timerlab.loop.Clock;
import dev.timerlab.loop.Waiter;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.spi.AbstractInterruptibleChannel;

/**
 * Waits on a Linux timerfd, which the kernel does not delay by the timer slack that it adds to parking. It is for a loop
 * without sockets: {@code TimerLoop.builder().waiter(TimerFdWaiter::new)}. Beside sockets, use {@link Waiting#TIMERFD}.
 *
 * <p>It holds three descriptors. A wait allocates nothing, and takes two system calls at most. From JDK 24 on,
 * {@code --enable-native-access=com.sun.jna} on the module path, or else {@code ALL-UNNAMED}, silences the warning about JNA.
 */
public final class TimerFdWaiter implements Waiter {
    private final TimerFd timer;
    private InterruptHook hook = new InterruptHook();

    /**
     * Creates a waiter.
     *
     * @param clock the loop's clock, which must run in real time
     * @throws UnsupportedOperationException with the cause, unless {@link #isSupported}
     * @throws java.io.UncheckedIOException if the process is out of descriptors
     */
    public TimerFdWaiter(Clock clock) {
        timer = new TimerFd(clock);
    }

    /**
     * Tells whether timerfd can work here.
     *
     * @return true on Linux on x86-64 or AArch64, if JNA loads
     */
    public static boolean isSupported() {
        try {
            TimerFd.requireSupport();
            return true;
        } catch (UnsupportedOperationException unsupported) {
            return false;
        }
    }

    @Override
    public boolean await(long deadline) {
        if (timer.arm(deadline)) {
            if (!hook.isOpen()) {
                hook = new InterruptHook();
            }
            hook.enter();
            try {
                timer.await();
            } finally {
                hook.leave();
            }
        }
        return !Thread.currentThread().isInterrupted();
    }

    @Override
    public void wake() {
        timer.wake();
    }

    @Override
    public void close() {
        timer.close();
    }

    /**
     * Ends the wait when the thread is interrupted, which by itself has no effect on a native call. The JDK tells only
     * channels of an interrupt, and does so by closing them. So this poses as a channel, and is replaced after each
     * interrupt.
     */
    private final class InterruptHook extends AbstractInterruptibleChannel {
        void enter() {
            begin();
        }

        void leave() {
            try {
                end(true);
            } catch (AsynchronousCloseException interrupted) {
                // The thread's interrupt flag stays set, and the caller reads that.
            }
        }

        @Override
        protected void implCloseChannel() {
            timer.wake();
        }
    }
}
