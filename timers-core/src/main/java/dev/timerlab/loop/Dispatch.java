package dev.timerlab.loop;

import dev.timerlab.internal.LoopControl.Dispatcher;
import java.util.List;

/** The timers as a loop's turns see them. The loop fires them itself, unless an adapter has put its own dispatcher here. */
final class Dispatch implements Dispatcher {
    volatile Dispatcher current;

    Dispatch(Dispatcher first) {
        current = first;
    }

    @Override
    public long nextPollTime() {
        return current.nextPollTime();
    }

    @Override
    public int expire(long now, int limit) {
        return current.expire(now, limit);
    }

    @Override
    public void loopEnded(List<LoopTimer> abandoned) {
        current.loopEnded(abandoned);
    }
}
