package dev.timerlab.loop;

/** The events of a loop in virtual time, such as simulated requests. Their times are known in advance. */
public interface EventSource {
    /** A source with no events, for a loop that has only timers. */
    EventSource NONE = new EventSource() {
        @Override
        public long nextEventTime() {
            return Long.MAX_VALUE;
        }

        @Override
        public void handleEvent(long now) {
            throw new IllegalStateException("there is no event to handle");
        }
    };

    /**
     * Tells when the next event is.
     *
     * @return its time, or {@link Long#MAX_VALUE} if there are no more
     */
    long nextEventTime();

    /**
     * Handles the next event. The timers that were due by its time have fired.
     *
     * @param now the time
     */
    void handleEvent(long now);
}
