package dev.timerlab.loop;

/**
 * Waits in virtual time: the clock jumps to the next timer or the next event, and timers go first in a tie. When
 * neither is left the loop stops, so a timer at {@link Long#MAX_VALUE} never fires.
 */
public final class VirtualWaiter implements Waiter {
    private final VirtualClock clock;
    private final EventSource events;

    /**
     * Creates a waiter.
     *
     * @param clock the loop's clock
     * @param events what happens besides timers; {@link EventSource#NONE} if nothing does
     */
    public VirtualWaiter(VirtualClock clock, EventSource events) {
        this.clock = clock;
        this.events = events;
    }

    @Override
    public boolean await(long deadline) {
        long eventTime = events.nextEventTime();
        if (eventTime < deadline) {
            clock.advanceTo(eventTime);
            events.handleEvent(clock.now());
            return true;
        }
        if (deadline == Long.MAX_VALUE) {
            return false;
        }
        clock.advanceTo(deadline);
        return true;
    }

    @Override
    public void wake() {
        // A virtual wait never blocks.
    }

    @Override
    public boolean waitsInRealTime() {
        return false;
    }
}
