package dev.timerlab.io;

import dev.timerlab.loop.Clock;
import dev.timerlab.loop.ParkWaiter;
import dev.timerlab.loop.Waiter;
import java.util.stream.Stream;

/** Every way of waiting in real time. */
enum WaiterKind {
    PARK,
    SELECTOR,
    TIMERFD,
    TIMERFD_BESIDE_SOCKETS;

    static Stream<WaiterKind> supported() {
        return TimerFdWaiter.isSupported() ? Stream.of(values()) : Stream.of(PARK, SELECTOR);
    }

    Waiter create(Clock clock) {
        return switch (this) {
            case PARK -> new ParkWaiter(clock);
            case SELECTOR -> new SelectorWaiter(clock, Waiting.SELECTOR, () -> {});
            case TIMERFD -> new TimerFdWaiter(clock);
            case TIMERFD_BESIDE_SOCKETS -> new SelectorWaiter(clock, Waiting.TIMERFD, () -> {});
        };
    }
}
