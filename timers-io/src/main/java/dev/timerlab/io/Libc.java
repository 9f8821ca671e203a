package dev.timerlab.io;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/**
 * The system calls behind {@link TimerFd}, and the only class that uses JNA. Pointers are passed as longs, which JNA does
 * without converting or allocating.
 */
final class Libc {
    static final int CLOCK_MONOTONIC = 1;
    static final int CLOEXEC = 0x80000;
    static final int TFD_TIMER_RELATIVE = 0;
    static final int EPOLL_CTL_ADD = 1;
    static final int EPOLLIN = 1;
    static final int EPOLLET = 1 << 31;

    private static final int EINTR = 4;

    private static boolean linked;

    private Libc() {}

    /** Binds the native methods. A static initializer that failed would tell only its first caller the cause. */
    static synchronized void link() {
        if (!linked) {
            Native.register(Libc.class, Platform.C_LIBRARY_NAME);
            linked = true;
        }
    }

    static long address(ByteBuffer direct) {
        return Pointer.nativeValue(Native.getDirectBufferPointer(direct));
    }

    /** Returns a call's result, or throws if the call failed for any reason other than a signal. */
    static int check(String call, int result) {
        if (result < 0) {
            int errno = Native.getLastError();
            if (errno != EINTR) {
                String message = call + ": " + strerror(errno);
                throw new UncheckedIOException(message, new IOException(message));
            }
        }
        return result;
    }

    static native int timerfd_create(int clock, int flags);

    static native int timerfd_settime(int fd, int flags, long newValue, long oldValue);

    static native int eventfd(int initial, int flags);

    static native int eventfd_write(int fd, long value);

    static native int epoll_create1(int flags);

    static native int epoll_ctl(int epoll, int operation, int fd, long event);

    static native int epoll_wait(int epoll, long events, int maxEvents, int timeoutMillis);

    static native int close(int fd);

    private static native String strerror(int errno);
}
