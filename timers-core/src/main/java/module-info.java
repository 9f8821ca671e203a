import org.jspecify.annotations.NullMarked;

/** Timer queues, and an event loop to drive them. Start at {@link dev.timerlab.TimerQueues}. */
@NullMarked
@SuppressWarnings("module") // The Netty module is built after this one.
module dev.timerlab {
    requires static org.jspecify;

    exports dev.timerlab;
    exports dev.timerlab.concurrent;
    exports dev.timerlab.internal to
            dev.timerlab.netty;
    exports dev.timerlab.loop;
    exports dev.timerlab.queue;
    exports dev.timerlab.trace;
}
