import org.jspecify.annotations.NullMarked;

/** Timer queues, and an event loop to drive them. Start at {@link dev.timerlab.TimerQueues}. */
@NullMarked
module dev.timerlab {
    requires static org.jspecify;

    exports dev.timerlab;
    exports dev.timerlab.concurrent;
    exports dev.timerlab.loop;
    exports dev.timerlab.queue;
    exports dev.timerlab.trace;
}
