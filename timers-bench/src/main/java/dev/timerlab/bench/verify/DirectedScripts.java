package dev.timerlab.bench.verify;

import static dev.timerlab.Deadlines.after;
import static dev.timerlab.bench.verify.Step.NO_LIMIT;
import static java.lang.Long.MAX_VALUE;
import static java.lang.Long.MIN_VALUE;

import dev.timerlab.bench.verify.Step.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Short scripts, each aimed at a clause of the contract or at a fault that some timer library has shipped. */
final class DirectedScripts {
    static final List<Long> ORIGINS =
            List.of(0L, -1_000L, 1_700_000_000_000_000_000L, -(1L << 62), 1L << 32, MIN_VALUE, MAX_VALUE - (1L << 34));

    private final List<Script> scripts = new ArrayList<>();
    private final long resolution;

    /** The queue's resolution, capped so that multiples of it do not overflow. */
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
        add(s -> s.schedule(1, 10).add(Action.SCHEDULE_ON_OTHER_QUEUE, 0, 5));
        add(s -> s.inspect().poll(0).expire(0).add(Action.CLEAR));
        add(s -> s.schedule(1, 10)
                .inspect()
                .deadline(ScriptId.of(1))
                .poll(9)
                .inspect()
                .poll(due(10)));
        add(s -> s.schedule(1, 10).add(Action.SCHEDULE_NULL, 0, 5));
        add(s -> s.scheduleAll(10, 10, 10, 10, 10));
        for (long deadline : new long[] {5, 10, 20}) {
            add(s -> s.scheduleAll(deadline, 10, 10).reschedule(1, 10).deadline(ScriptId.of(1)));
        }
        for (int cancelled = 1; cancelled <= 2; cancelled++) {
            int timer = cancelled;
            add(s -> s.add(Action.SCHEDULE_SHARED, 1, 10)
                    .add(Action.SCHEDULE_SHARED, 2, 9 * tick + 10)
                    .inspect()
                    .cancel(timer)
                    .poll(due(10))
                    .deadline(ScriptId.of(1))
                    .deadline(ScriptId.of(2)));
        }
        add(s -> s.add(Action.SCHEDULE_SHARED, 1, 10).add(Action.SCHEDULE_SHARED, 2, 10));
        add(s -> s.schedule(1, 10)
                .expire(MAX_VALUE)
                .schedule(2, 20)
                .inspect()
                .poll(19)
                .poll(due(20)));
        add(s -> s.scheduleAll(100 * tick, 100 * tick).poll(200 * tick).poll(50 * tick));
    }

    private void ids() {
        for (Consumer<ScriptBuilder> ending : endings()) {
            add(s -> ending.andThen(t -> t.probe(ScriptId.of(1)).schedule(2, 20).probe(ScriptId.of(1)))
                    .accept(s.schedule(1, 10)));
        }
        for (long number :
                new long[] {0, 1, 2, -1, 1L << 32, (1L << 32) + 1, Integer.MAX_VALUE, MIN_VALUE, MAX_VALUE}) {
            add(s -> s.probe(ScriptId.NONE.flipped(number)).schedule(1, 10).probe(ScriptId.NONE.flipped(number)));
        }
        for (int bit = 0; bit < Long.SIZE; bit++) {
            ScriptId forged = ScriptId.of(1).flipped(1L << bit);
            add(s -> s.schedule(1, 10).probe(forged).cancel(1).probe(forged));
            // This may hit the id that the freed slot will get next, which must not work before it is issued.
            ScriptId next = ScriptId.of(1).flipped(3L << bit);
            add(s -> s.schedule(1, 10).cancel(1).probe(next));
        }
    }

    private void callbacks() {
        long now = due(10);
        List<Consumer<ScriptBuilder>> callbacks = List.of(
                c -> {},
                ScriptBuilder::inspect,
                c -> c.cancel(1).cancel(2).cancel(3),
                c -> c.probe(ScriptId.of(1)).probe(ScriptId.of(2)),
                c -> c.reschedule(3, due(now) + 1),
                c -> c.reschedule(4, 1),
                c -> c.schedule(5, 10),
                c -> c.schedule(5, 1),
                c -> c.add(Action.CLEAR).schedule(5, 10),
                c -> c.poll(now),
                c -> c.poll(MIN_VALUE),
                c -> c.expire(MAX_VALUE),
                c -> c.add(Action.THROW),
                c -> c.schedule(5, 10).cancel(3).add(Action.THROW));
        for (Consumer<ScriptBuilder> callback : callbacks) {
            for (int limit : new int[] {NO_LIMIT, 0, 1, 2, 3, Integer.MAX_VALUE}) {
                for (int callbackNumber : new int[] {1, 2, 3}) {
                    add(s -> s.scheduleAll(10, 10, 10, 1000 * tick).expire(now, limit, callbackNumber, callback));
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
                .inspect()
                .reschedule(1, 100)
                .inspect()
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
                s.repeat(4100, r -> r.expire(ScriptTime.rising(0, unit)));
            });
        }
    }

    private void extremes() {
        for (int bit = 0; bit < Long.SIZE; bit++) {
            for (long now : new long[] {(1L << bit) - 1, -(1L << bit) - 1}) {
                long deadline = after(now, 2);
                add(s -> s.poll(now)
                        .schedule(1, deadline)
                        .inspect()
                        .poll(after(now, 1))
                        .inspect()
                        .poll(due(deadline)));
            }
        }
        add(s -> s.scheduleAll(MAX_VALUE, MIN_VALUE, 0, MAX_VALUE - 1, MIN_VALUE + 1, -1, MAX_VALUE)
                .deadline(ScriptId.of(1))
                .deadline(ScriptId.of(2))
                .deadline(ScriptId.of(3))
                .deadline(ScriptId.of(6))
                .inspect()
                .expire(MIN_VALUE)
                .inspect()
                .expire(0)
                .inspect()
                .expire(MAX_VALUE - 1));
    }

    private void jumps() {
        add(s -> s.schedule(1, MAX_VALUE).repeat(200, r -> r.poll(ScriptTime.rising(0, 1L << 55))));
        add(s -> s.repeat(200, r -> r.poll(ScriptTime.rising(MIN_VALUE, 1L << 56))));
    }

    private void loneTimers() {
        Consumer<ScriptBuilder> pollWhenAsked =
                s -> s.repeat(ContractModel.LONE_TIMER_POLLS, r -> r.add(Action.POLL_NEXT, Action.NEXT_POLL_TIME));
        for (long origin : ORIGINS) {
            for (int bits = Long.SIZE - 1; bits >= 0; bits -= 3) {
                long deadline = after(origin, MAX_VALUE >>> bits);
                add(s -> pollWhenAsked.accept(s.poll(origin).schedule(1, deadline)));
                add(s -> pollWhenAsked.accept(s.schedule(1, origin).reschedule(1, deadline)));
            }
        }
        add(s -> pollWhenAsked.accept(s.poll(MIN_VALUE).schedule(1, MAX_VALUE - 1)));
        add(s -> pollWhenAsked.accept(s.repeat(40, r -> r.schedule(1, ScriptTime.rising(0, 1_000_003 * tick)))
                .schedule(2, MAX_VALUE / 2)
                .repeat(40, r -> r.cancel(1))));
    }

    private void payloads() {
        for (Consumer<ScriptBuilder> ending : endings()) {
            add(s -> ending.andThen(t -> t.add(Action.COLLECT)).accept(s.schedule(1, 10)));
            add(s -> ending.andThen(t -> t.add(Action.COLLECT))
                    .accept(s.scheduleAll(900 * tick, 10, 800 * tick).reschedule(1, 5)));
        }
        add(s -> s.scheduleAll(10, 900 * tick, 800 * tick).cancel(2).add(Action.COLLECT));
        add(s -> s.repeat(300, r -> r.schedule(1, new ScriptTime(0, 7919 * tick, 10_007 * tick)))
                .inspect()
                .repeat(100, r -> r.cancel(ScriptId.of(1).every(3)))
                .add(Action.COLLECT)
                .expire(5000 * tick, 50, 0, c -> {})
                .add(Action.COLLECT)
                .drain()
                .add(Action.COLLECT));
    }

    /** Each way in which timer 1 can end, given that it is the earliest and its deadline is at most 10. */
    private List<Consumer<ScriptBuilder>> endings() {
        return List.of(
                s -> s.cancel(1),
                s -> s.poll(due(10)),
                s -> s.expire(due(10)),
                s -> s.expire(due(10), NO_LIMIT, 1, c -> c.add(Action.THROW)),
                s -> s.add(Action.CLEAR));
    }

    private long due(long deadline) {
        return ScriptTime.latestFiring(deadline, resolution);
    }

    private void add(Consumer<ScriptBuilder> body) {
        scripts.add(ScriptBuilder.script(body.andThen(ScriptBuilder::drain)));
    }
}
