package dev.timerlab.bench.harness.subject;

import dev.timerlab.TimerQueue;
import java.util.function.Consumer;

/** A {@link TimerQueue}. Each owner holds its timer's id. */
final class QueueSubject extends AbstractSubject<Owner.WithId> {
    private static final long NO_TIMER = 0;

    private final TimerQueue<Owner.WithId> queue;
    private final Consumer<Owner.WithId> callback = this::fired;
    private long now;

    QueueSubject(TimerQueue<Owner.WithId> queue) {
        this.queue = queue;
    }

    @Override
    Owner.WithId newOwner(int number) {
        return new Owner.WithId(number, NO_TIMER);
    }

    @Override
    void armOwner(Owner.WithId owner, long deadline) {
        if (owner.id == NO_TIMER) {
            owner.id = queue.schedule(deadline, owner);
        } else {
            queue.reschedule(owner.id, deadline);
        }
    }

    @Override
    boolean cancelOwner(Owner.WithId owner) {
        long id = owner.id;
        owner.id = NO_TIMER;
        return id != NO_TIMER && queue.cancel(id);
    }

    @Override
    public long nextPollTime() {
        return queue.nextPollTime();
    }

    @Override
    public int expire(long now, int limit) {
        this.now = now;
        return queue.expire(now, limit, callback);
    }

    @Override
    public int size() {
        return queue.size();
    }

    @Override
    public long resolution() {
        return queue.resolution();
    }

    @Override
    public boolean ordersTies() {
        return queue.ordersTies();
    }

    private void fired(Owner.WithId owner) {
        owner.id = NO_TIMER;
        fire(owner, owner.number, now);
    }
}
