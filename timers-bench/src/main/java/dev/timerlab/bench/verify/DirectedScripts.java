package dev.timerlab.bench.verify;

import static dev.timerlab.bench.verify.Step.NO_LIMIT;
import static dev.timerlab.bench.verify.Time.plus;
import static java.lang.Long.MAX_VALUE;
import static java.lang.Long.MIN_VALUE;

import dev.timerlab.bench.verify.Step.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Short scripts, each aimed at a clause of the contract or at a fault that some timer library has shipped. */
final class DirectedScripts {
    static final List<Long> ORIGINS =
            List.of(0L, -1_000L, 1_700_000_000_000_000_000L, -(1L << 62), 1L << 32, MIN_VALUE, MAX_VALUE - (1L << 34));

    private final List<Script> scripts = new ArrayList<>();
    private final long resolution;

    /** A resolution, unless that is so long that multiples of it would overflow. */
    private final long tick;

    private DirectedScripts(long resolution) {
        this.resolution = resolution;
        this.tick = Math.min(resolution, 1L << 40);
    }

    static List<Script> all(long resolution) {
        DirectedScripts directed = new DirectedScripts(resolution);
        directed.basics();
        directed.jumps();
        directed.ids();
        directed.callbacks();
        directed.knownFaults();
        directed.extremes();
        directed.loneTimers();
        directed.payloads();
        return directed.scripts;
    }

    private void basics() {
        add(s -> s.schedule(1, 10).add(Op.NEIGHBOUR, 0, 5));
        add(s -> s.look().poll(0).expire(0).add(Op.CLEAR));
        add(s -> s.schedule(1, 10).look().deadline(Id.of(1)).poll(9).look().poll(due(10)));
        add(s -> s.schedule(1, 10).add(Op.SCHEDULE_NULL, 0, 5));
        add(s -> s.scheduleAll(10, 10, 10, 10, 10));
        for (long deadline : new long[] {5, 10, 20}) {
            add(s -> s.scheduleAll(deadline, 10, 10).reschedule(1, 10).deadline(Id.of(1)));
        }
        for (int cancelled = 1; cancelled <= 2; cancelled++) {
            int timer = cancelled;
            add(s -> s.add(Op.SCHEDULE_SHARED, 1, 10)
                    .add(Op.SCHEDULE_SHARED, 2, 9 * tick + 10)
                    .look()
                    .cancel(timer)
                    .poll(due(10))
                    .deadline(Id.of(1))
                    .deadline(Id.of(2)));
        }
        add(s -> s.add(Op.SCHEDULE_SHARED, 1, 10).add(Op.SCHEDULE_SHARED, 2, 10));
        add(s -> s.schedule(1, 10)
                .expire(MAX_VALUE)
                .schedule(2, 20)
                .look()
                .poll(19)
                .poll(due(20)));
        add(s -> s.scheduleAll(100 * tick, 100 * tick).poll(200 * tick).poll(50 * tick));
    }

    private void ids() {
        for (Consumer<Steps> ending : endings()) {
            add(s -> ending.andThen(t -> t.probe(Id.of(1)).schedule(2, 20).probe(Id.of(1)))
                    .accept(s.schedule(1, 10)));
        }
        for (long number :
                new long[] {0, 1, 2, -1, 1L << 32, (1L << 32) + 1, Integer.MAX_VALUE, MIN_VALUE, MAX_VALUE}) {
            add(s -> s.probe(Id.NONE.flipped(number)).schedule(1, 10).probe(Id.NONE.flipped(number)));
        }
        for (int bit = 0; bit < Long.SIZE; bit++) {
            Id forged = Id.of(1).flipped(1L << bit);
            add(s -> s.schedule(1, 10).probe(forged).cancel(1).probe(forged));
            // The id that a free slot will have next is as foreign as any.
            Id next = Id.of(1).flipped(3L << bit);
            add(s -> s.schedule(1, 10).cancel(1).probe(next));
        }
    }

    private void callbacks() {
        long now = due(10);
        List<Consumer<Steps>> callbacks = List.of(
                c -> {},
                Steps::look,
                c -> c.cancel(1).cancel(2).cancel(3),
                c -> c.probe(Id.of(1)).probe(Id.of(2)),
                c -> c.reschedule(3, due(now) + 1),
                c -> c.reschedule(4, 1),
                c -> c.schedule(5, 10),
                c -> c.schedule(5, 1),
                c -> c.add(Op.CLEAR).schedule(5, 10),
                c -> c.poll(now),
                c -> c.poll(MIN_VALUE),
                c -> c.expire(MAX_VALUE),
                c -> c.add(Op.THROW),
                c -> c.schedule(5, 10).cancel(3).add(Op.THROW));
        for (Consumer<Steps> callback : callbacks) {
            for (int limit : new int[] {NO_LIMIT, 0, 1, 2, 3, Integer.MAX_VALUE}) {
                for (int turn : new int[] {1, 2, 3}) {
                    add(s -> s.scheduleAll(10, 10, 10, 1000 * tick).expire(now, limit, turn, callback));
                }
            }
        }
    }

    private void knownFaults() {
        add(s -> s.scheduleAll(10, MAX_VALUE, 30).expire(due(30)).poll(86_400_000_000_000L));
        add(s -> s.poll(1000 * tick).schedule(1, 954 * tick).poll(1000 * tick));
        add(s -> s.schedule(1, 12 * tick / 10).poll(tick).poll(11 * tick / 10).poll(21 * tick / 10));
        add(s -> s.scheduleAll(5 * tick, 500 * tick, 50_000 * tick).expire(60_000 * tick));
        add(s -> s.schedule(1, 315_360_000_000_000_000L)
                .look()
                .reschedule(1, 100)
                .look()
                .expire(due(100)));
        add(s -> s.schedule(1, 1000 * tick).reschedule(1, 10).cancel(1));
        add(s -> s.scheduleAll(10, 50, 20, 60, 70, 30, 25)
                .cancel(4)
                .schedule(8, 80)
                .schedule(9, 90)
                .expire(25));
        add(s ->
                s.repeat(11, r -> r.schedule(1, 200)).schedule(2, 200).expire(due(200), NO_LIMIT, 1, c -> c.cancel(2)));
        for (long unit : new long[] {tick, 1_000_000}) {
            add(s -> {
                long[] ticks = {63, 64, 65, 79, 80, 81, 160, 255, 256, 257, 511, 512, 513, 800, 4095, 4096, 4097};
                for (int i = 0; i < ticks.length; i++) {
                    s.schedule(i + 1, ticks[i] * unit);
                }
                s.repeat(4100, r -> r.expire(Time.rising(0, unit)));
            });
        }
    }

    private void extremes() {
        for (int bit = 0; bit < Long.SIZE; bit++) {
            for (long now : new long[] {(1L << bit) - 1, -(1L << bit) - 1}) {
                long deadline = plus(now, 2);
                add(s -> s.poll(now)
                        .schedule(1, deadline)
                        .look()
                        .poll(plus(now, 1))
                        .look()
                        .poll(due(deadline)));
            }
        }
        add(s -> s.scheduleAll(MAX_VALUE, MIN_VALUE, 0, MAX_VALUE - 1, MIN_VALUE + 1, -1, MAX_VALUE)
                .deadline(Id.of(1))
                .deadline(Id.of(2))
                .deadline(Id.of(3))
                .deadline(Id.of(6))
                .look()
                .expire(MIN_VALUE)
                .look()
                .expire(0)
                .look()
                .expire(MAX_VALUE - 1));
    }

    private void jumps() {
        add(s -> s.schedule(1, MAX_VALUE).repeat(200, r -> r.poll(Time.rising(0, 1L << 55))));
        add(s -> s.repeat(200, r -> r.poll(Time.rising(MIN_VALUE, 1L << 56))));
    }

    private void loneTimers() {
        Consumer<Steps> chase = s -> s.repeat(Model.LONE_TIMER_POLLS, r -> r.add(Op.POLL_NEXT, Op.NEXT_POLL_TIME));
        for (long origin : ORIGINS) {
            for (int bits = Long.SIZE - 1; bits >= 0; bits -= 3) {
                long deadline = plus(origin, MAX_VALUE >>> bits);
                add(s -> chase.accept(s.poll(origin).schedule(1, deadline)));
                add(s -> chase.accept(s.schedule(1, origin).reschedule(1, deadline)));
            }
        }
        add(s -> chase.accept(s.poll(MIN_VALUE).schedule(1, MAX_VALUE - 1)));
        add(s -> chase.accept(s.repeat(40, r -> r.schedule(1, Time.rising(0, 1_000_003 * tick)))
                .schedule(2, MAX_VALUE / 2)
                .repeat(40, r -> r.cancel(1))));
    }

    private void payloads() {
        for (Consumer<Steps> ending : endings()) {
            add(s -> ending.andThen(t -> t.add(Op.COLLECT)).accept(s.schedule(1, 10)));
            add(s -> ending.andThen(t -> t.add(Op.COLLECT))
                    .accept(s.scheduleAll(900 * tick, 10, 800 * tick).reschedule(1, 5)));
        }
        add(s -> s.scheduleAll(10, 900 * tick, 800 * tick).cancel(2).add(Op.COLLECT));
        add(s -> s.repeat(300, r -> r.schedule(1, new Time(0, 7919 * tick, 10_007 * tick)))
                .look()
                .repeat(100, r -> r.cancel(Id.of(1).every(3)))
                .add(Op.COLLECT)
                .expire(5000 * tick, 50, 0, c -> {})
                .add(Op.COLLECT)
                .drain()
                .add(Op.COLLECT));
    }

    /** Each way for timer 1 to end, if it is the first and due by 10. */
    private List<Consumer<Steps>> endings() {
        return List.of(
                s -> s.cancel(1),
                s -> s.poll(due(10)),
                s -> s.expire(due(10)),
                s -> s.expire(due(10), NO_LIMIT, 1, c -> c.add(Op.THROW)),
                s -> s.add(Op.CLEAR));
    }

    private long due(long deadline) {
        return Time.demanded(deadline, resolution);
    }

    private void add(Consumer<Steps> body) {
        scripts.add(Steps.script(body.andThen(Steps::drain)));
    }
}
