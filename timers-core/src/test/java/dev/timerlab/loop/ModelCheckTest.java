package dev.timerlab.loop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.timerlab.ModelChecker;
import dev.timerlab.TimerQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Lincheck explores the interleavings of callers with the loop's own steps. It rewrites classes, so it has its own JVM. */
@Tag("model-check")
class ModelCheckTest {
    private static final int INTERLEAVINGS = 1000;

    private static final long DISTANT = 1_000_000_000;

    /** Two stripes, as on the system's clock, and a nursery that takes every distant timer. */
    private static final Sizes SMALL = new Sizes(2, 2, 1, 0);

    /** Lincheck switches threads only at objects that it has seen published, as by a store into a static field. */
    static volatile Object published;

    @BeforeAll
    static void loadClassesOutsideTheModel() {
        TimerLoop.builder().build().close();
    }

    @Test
    void theLoopNeverSleepsPastANewTimer() {
        explore(() -> {
            Model model = new Model();
            race(() -> model.schedule(5), () -> model.schedule(9), model::goToSleep);
            check(model.wakesBy(5));
        });
    }

    @Test
    void theLoopNeverSleepsPastATimerThatWasMovedEarlier() {
        explore(() -> {
            Model model = new Model();
            LoopTimer timer = model.schedule(9);
            race(() -> timer.reset(5, NANOSECONDS), model::goToSleep);
            check(model.wakesBy(5));
        });
    }

    @Test
    void aCancelledTimerIsNeverLeftInTheQueue() {
        explore(() -> {
            Model model = new Model();
            LoopTimer timer = model.schedule(5);
            race(timer::cancel, model::goToSleep);
            model.goToSleep();
            check(model.queue.size() == 0 && model.loop.pending() == 0);
        });
    }

    @Test
    void aTimerThatIsCancelledAsItLeavesTheNurseryIsNotLeftInTheQueue() {
        explore(() -> {
            Model model = new Model();
            LoopTimer timer = model.scheduleIntoNursery();
            model.clock.advanceTo(model.sleepsUntil);
            race(timer::cancel, model::goToSleep);
            model.goToSleep();
            check(model.loop.timers.list().isEmpty() && model.loop.pending() == 0);
        });
    }

    @Test
    void aTimerThatIsMovedEarlierAsItLeavesTheNurseryFiresOnceAndInTime() {
        explore(() -> {
            Model model = new Model();
            LoopTimer timer = model.scheduleIntoNursery();
            long now = model.sleepsUntil;
            model.clock.advanceTo(now);
            race(() -> timer.reset(5, NANOSECONDS), model::goToSleep);
            check(model.wakesBy(now + 5));
            model.fire(now + 5);
            check(model.fired == 1 && model.loop.timers.list().isEmpty());
        });
    }

    @Test
    void theLoopWakesToMoveOnWhatAnotherThreadLeavesInTheNursery() {
        explore(() -> {
            Model model = new Model();
            Runnable working = () -> {
                model.schedule(DISTANT);
                model.fire(0);
            };
            race(working, model::goToSleep);
            check(model.wakesBy(DISTANT / 2));
        });
    }

    @Test
    void aPeriodicTimerThatIsResetAsItsRunEndsKeepsTheNewDeadline() {
        explore(() -> {
            Model model = new Model();
            LoopTimer timer = model.loop.repeat(() -> {}, 0, 9, NANOSECONDS, Repeat.FIXED_DELAY);
            published = timer;
            check(model.loop.timers.claimDue(0, true) == timer);
            race(timer::runClaimed, () -> timer.reset(5, NANOSECONDS), model::goToSleep);
            check(timer.due() == 5 && model.wakesBy(5) && model.queue.size() == 1);
        });
    }

    @Test
    void aTimerFiresOrIsCancelledButNotBothHoweverItIsPostponed() {
        explore(() -> {
            Model model = new Model();
            LoopTimer timer = model.schedule(5);
            boolean[] cancelled = {false};
            race(() -> cancelled[0] = timer.cancel(), () -> timer.reset(7, NANOSECONDS), () -> model.fire(5));
            model.fire(7);
            check(model.fired == (cancelled[0] ? 0 : 1) && model.loop.pending() == 0 && model.queue.size() == 0);
        });
    }

    @Test
    void aTimerThatRacesWithAStopIsRefusedOrReturned() {
        explore(() -> {
            Model model = new Model();
            List<LoopTimer> returned = new ArrayList<>();
            race(model::scheduleUnlessRefused, () -> returned.addAll(model.loop.timers.abandon()));
            check(returned.equals(model.accepted) && model.loop.pending() == 0);
        });
    }

    @Test
    void aLoopStopsWhenIdleExactlyIfNoTimerIsLeft() {
        explore(() -> {
            boolean[] stopped = {false};
            boolean[] admitted = {false};
            Stripes stripes = new Stripes(2);
            PendingCount count = new PendingCount(stripes, LoopBuilder.MAX_PENDING, () -> stopped[0] = true);
            published = count;
            count.admit(stripes.all[0]);
            Runnable admitting = () -> {
                try {
                    count.admit(stripes.all[1]);
                    admitted[0] = true;
                } catch (LoopStoppedException refused) {
                    admitted[0] = false;
                }
            };
            race(admitting, () -> count.releaseCancelled(stripes.all[0]), count::close);
            check(stopped[0] != admitted[0]);
        });
    }

    @Test
    void chunksAreCopiedAndHandedOverWithoutLosingOrReorderingATimer() {
        explore(() -> {
            Model model = new Model();
            Stripes stripes = new Stripes(1);
            TimerInbox inbox = new TimerInbox(stripes, SMALL);
            Consumer<LoopTimer> offer = timer -> inbox.offer(stripes.all[0], timer);
            published = inbox;
            List<LoopTimer> one = List.of(model.unsent(true), model.unsent(false), model.unsent(true));
            List<LoopTimer> other = List.of(model.unsent(true), model.unsent(true));
            List<LoopTimer> read = new ArrayList<>();
            race(() -> one.forEach(offer), () -> other.forEach(offer), () -> inbox.drain(reader(read::add)));
            inbox.drain(reader(read::add));
            check(isBefore(read, one.get(0), one.get(2)) && isBefore(read, other.get(0), other.get(1)));
        });
    }

    /** The planted race: a loop that reads its inbox only before it publishes how long it will sleep. */
    @Test
    void theCheckFindsALostWakeUp() {
        Runnable planted = () -> {
            Model model = new Model();
            Stripes stripes = new Stripes(1);
            TimerInbox inbox = new TimerInbox(stripes, SMALL);
            WakeupGate gate = new WakeupGate(() -> 0, model);
            LoopTimer timer = model.unsent(true);
            Runnable sending = () -> {
                inbox.offer(stripes.all[0], timer);
                gate.wakeBy(5);
            };
            race(sending, () -> {
                inbox.drain(reader(found -> model.sleepsUntil = 5));
                gate.publish(model.sleepsUntil);
            });
            check(model.wakesBy(5));
        };
        assertThatThrownBy(() -> explore(planted)).hasMessageContaining("the property does not hold");
    }

    private static TimerInbox.Reader reader(Consumer<LoopTimer> action) {
        return new TimerInbox.Reader() {
            @Override
            public void read(LoopTimer timer) {
                action.accept(timer);
            }

            @Override
            public void readAgain(LoopTimer timer) {}
        };
    }

    private static boolean isBefore(List<LoopTimer> read, LoopTimer first, LoopTimer second) {
        return read.contains(first) && read.indexOf(first) < read.indexOf(second);
    }

    private static void explore(Runnable scenario) {
        ModelChecker.explore(INTERLEAVINGS, scenario);
    }

    private static void race(Runnable... steps) {
        List<Thread> threads = new ArrayList<>();
        for (Runnable step : steps) {
            threads.add(new NumberedThread(step, threads.size()));
        }
        threads.forEach(Thread::start);
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static void check(boolean property) {
        if (!property) {
            throw new AssertionError("the property does not hold");
        }
    }

    /** A thread's id chooses its stripe, and must be the same each time that Lincheck repeats an interleaving. */
    private static final class NumberedThread extends Thread {
        private final int number;

        NumberedThread(Runnable step, int number) {
            super(step);
            this.number = number;
        }

        @Override
        @SuppressWarnings("deprecation") // Java 17 has no Thread.threadId.
        public long getId() {
            return 1_000_000L + number;
        }
    }

    /** The real queues have loops that are long enough for Lincheck to take them for spinning. */
    private static final class ListQueue implements TimerQueue<LoopTimer> {
        private record Entry(long id, long deadline, LoopTimer timer) {}

        private final List<Entry> entries = new ArrayList<>();
        private long lastId;

        @Override
        public long schedule(long deadline, LoopTimer timer) {
            entries.add(new Entry(++lastId, deadline, timer));
            return lastId;
        }

        @Override
        public boolean reschedule(long id, long deadline) {
            entries.replaceAll(entry -> entry.id == id ? new Entry(id, deadline, entry.timer) : entry);
            return true;
        }

        @Override
        public boolean cancel(long id) {
            return entries.removeIf(entry -> entry.id == id);
        }

        @Override
        public LoopTimer poll(long now) {
            return entries.isEmpty() || entries.get(0).deadline > now ? null : entries.remove(0).timer;
        }

        @Override
        public long nextPollTime() {
            long next = Long.MAX_VALUE;
            for (Entry entry : entries) {
                next = Math.min(next, entry.deadline);
            }
            return next;
        }

        @Override
        public long resolution() {
            return 1;
        }

        @Override
        public int size() {
            return entries.size();
        }

        @Override
        public OptionalLong deadline(long id) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void forEach(Consumer<? super LoopTimer> action) {
            entries.forEach(entry -> action.accept(entry.timer));
        }

        @Override
        public void clear() {
            entries.clear();
        }
    }

    /** A loop with no thread, whose clock starts at 0. A test takes the loop's steps itself. */
    private static final class Model implements Waiter {
        final TimerQueue<LoopTimer> queue = new ListQueue();
        final List<LoopTimer> accepted = new ArrayList<>();
        final VirtualClock clock = new VirtualClock(0);
        final TimerLoop loop = TimerLoop.builder()
                .sizes(SMALL)
                .queue(() -> queue)
                .clock(clock)
                .waiter(same -> this)
                .build();

        long sleepsUntil = Long.MAX_VALUE;
        boolean woken;
        int fired;

        Model() {
            published = this;
        }

        LoopTimer schedule(long deadline) {
            LoopTimer timer = loop.scheduleAt(() -> fired++, deadline);
            published = timer;
            return timer;
        }

        LoopTimer scheduleIntoNursery() {
            LoopTimer timer = schedule(DISTANT);
            goToSleep();
            check(queue.size() == 0);
            return timer;
        }

        void scheduleUnlessRefused() {
            try {
                accepted.add(schedule(5));
            } catch (LoopStoppedException refused) {
                accepted.clear();
            }
        }

        LoopTimer unsent(boolean pending) {
            LoopTimer timer = new CallbackTimer(loop, () -> {}, null);
            timer.initDue(pending ? 5 : LoopTimer.CANCELLED);
            published = timer;
            return timer;
        }

        void goToSleep() {
            sleepsUntil = loop.timers.nextPollTime();
        }

        void fire(long now) {
            loop.timers.expire(now, EventLoop.TURN_LIMIT);
        }

        boolean wakesBy(long time) {
            return woken || sleepsUntil <= time;
        }

        @Override
        public boolean await(long deadline) {
            return false;
        }

        @Override
        public void wake() {
            woken = true;
        }
    }
}
