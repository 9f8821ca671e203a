package dev.timerlab.internal.recording;

import java.io.IOException;

/** Receives events on the writer's thread. */
@FunctionalInterface
public interface EventSink {
    /**
     * Takes one event.
     *
     * @param service the number of the timer service
     * @param timer the timer's key
     * @param value what {@link Event} says, or 0
     * @param task the number of the task's class if a timer was set and the class is known, and otherwise 0
     */
    void accept(Event event, int service, long time, long timer, long value, int task) throws IOException;
}
