package dev.timerlab.agent.output;

import dev.timerlab.agent.output.RecentTimers.State;
import dev.timerlab.internal.recording.Event;

/** What one service did, for the summary. A replay fires as many timers as are counted here. */
final class Counts {
    private long scheduled;
    private long fired;
    private long taken;
    private long cancelled;

    /** Counts an event, and returns the state in which it leaves its timer. */
    State add(Event event, State before) {
        switch (event) {
            case SCHEDULE -> {
                scheduled++;
                return State.PENDING;
            }
            case FIRE -> {
                fired++;
                cancelled -= before == State.CANCELLED ? 1 : 0;
                return State.FIRED;
            }
            case CANCEL, DROP -> {
                // A wrapper's state is unknown, and it is dropped after its timer has been cancelled.
                if (before == State.PENDING || (before == State.UNKNOWN && event == Event.CANCEL)) {
                    cancelled++;
                    return State.CANCELLED;
                }
            }
            case TAKE -> taken++;
            case CLEAR -> cancelled = scheduled - fired();
            default -> {}
        }
        return before;
    }

    long scheduled() {
        return scheduled;
    }

    /** A wrapper that runs its task by itself is seen only as it is taken. */
    long fired() {
        return fired > 0 ? fired : taken;
    }

    long cancelled() {
        return Math.max(0, Math.min(cancelled, scheduled - fired()));
    }
}
