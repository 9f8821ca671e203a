package dev.timerlab.io;

/** How an {@link IoLoop} ends its wait for channels when a timer is due. */
public enum Waiting {
    /** By the selector's timeout: whole milliseconds, rounded up. It works anywhere, and never loads JNA. */
    SELECTOR,
    /**
     * By a timerfd, on which a helper thread waits to wake the selector. It works where {@link
     * TimerFdWaiter#isSupported}.
     */
    TIMERFD
}
