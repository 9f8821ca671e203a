package dev.timerlab.loop;

import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * All that one group of threads writes when it starts or cancels a timer: its share of the {@link PendingCount} and of the
 * {@link TimerInbox}.
 */
final class Stripe {
    static final AtomicLongFieldUpdater<Stripe> STARTED = AtomicLongFieldUpdater.newUpdater(Stripe.class, "started");
    static final AtomicLongFieldUpdater<Stripe> CANCELLED =
            AtomicLongFieldUpdater.newUpdater(Stripe.class, "cancelled");
    static final AtomicReferenceFieldUpdater<Stripe, TimerInbox.@Nullable Chunk> NEWEST =
            AtomicReferenceFieldUpdater.newUpdater(Stripe.class, TimerInbox.Chunk.class, "newest");

    @SuppressWarnings("unused") // Padding, so that the counts share their cache line with no other object.
    private long before1, before2, before3, before4, before5, before6;

    volatile long started;
    volatile long cancelled;

    @SuppressWarnings("unused")
    private long after1, after2, after3, after4, after5, after6, after7;

    volatile TimerInbox.@Nullable Chunk newest;
}
