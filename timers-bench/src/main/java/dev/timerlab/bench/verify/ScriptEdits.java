package dev.timerlab.bench.verify;

import dev.timerlab.bench.verify.Step.Action;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Simpler versions of a script, for the shrinker to try. */
final class ScriptEdits {
    private ScriptEdits() {}

    /** Renumbers the timers from 1, and drops empty loops and any step whose timer is no longer scheduled. */
    static List<Step> tidy(List<Step> script) {
        return tidy(script, new HashMap<>(Map.of(0, 0)));
    }

    private static List<Step> tidy(List<Step> steps, Map<Integer, Integer> numbers) {
        List<Step> kept = new ArrayList<>();
        for (Step step : steps) {
            ScriptId id = step.id();
            if (step.schedules()) {
                numbers.put(id.timer(), numbers.size());
            }
            Integer number = numbers.get(id.timer());
            List<Step> body = tidy(step.body(), numbers);
            if (number != null && !(step.isLoop() && body.isEmpty())) {
                kept.add(step.with(new ScriptId(number, id.stride(), id.flip())).withBody(body));
            }
        }
        return kept;
    }

    static List<Step> replace(List<Step> steps, int from, int to, List<Step> others) {
        List<Step> edited = new ArrayList<>(steps.subList(0, from));
        edited.addAll(others);
        edited.addAll(steps.subList(to, steps.size()));
        return edited;
    }

    /** Returns the same steps with smaller times: once replaced by their ranks, and once shifted towards 0. */
    static List<List<Step>> retimed(List<Step> script) {
        List<Long> times = Step.flatten(script)
                .map(step -> step.time().base())
                .distinct()
                .sorted()
                .toList();
        long least = times.stream().filter(time -> time != 0).findFirst().orElse(0L);
        return List.of(
                retime(script, time -> 10L * times.indexOf(time)),
                retime(
                        script,
                        time -> time == 0 || (least < 0) != (time < 0) ? time : time - least + Long.signum(least)));
    }

    private static List<Step> retime(List<Step> steps, LongUnaryOperator change) {
        return steps.stream()
                .map(step -> at(
                                step,
                                step.time().base() == 0
                                        ? 0
                                        : change.applyAsLong(step.time().base()))
                        .withBody(retime(step.body(), change)))
                .toList();
    }

    /**
     * Returns possible replacements for one step, the largest simplification first. Each is strictly simpler than the
     * step, so shrinking always ends.
     */
    static List<List<Step>> simpler(Step step, boolean times) {
        List<List<Step>> options = new ArrayList<>();
        List<Step> body = step.body();
        if (!body.isEmpty()) {
            options.add(body.stream()
                    .filter(inner -> inner.action() != Action.THROW)
                    .toList());
        }
        for (int i = 0; i < body.size(); i++) {
            options.add(List.of(step.withBody(replace(body, i, i + 1, List.of()))));
        }
        if (step.action() == Action.EXPIRE) {
            Step poll = Action.POLL.at(ScriptId.NONE, step.time());
            options.add(List.of(poll));
            options.add(List.of(poll, poll));
            if (step.count() != Step.NO_LIMIT) {
                options.add(List.of(step.withCount(Step.NO_LIMIT)));
            }
        }
        if (step.action() == Action.REPEAT) {
            for (int cut = step.count() / 2; cut > 0; cut /= 2) {
                options.add(List.of(step.withCount(step.count() - cut)));
            }
        }
        for (int i = 0; i < body.size(); i++) {
            for (List<Step> option : simpler(body.get(i), times)) {
                options.add(List.of(step.withBody(replace(body, i, i + 1, option))));
            }
        }
        if (times && step.time().step() != 0) {
            options.add(List.of(step.with(ScriptTime.of(step.time().base()))));
        }
        if (times) {
            rounder(step.time().base()).forEach(time -> options.add(List.of(at(step, time))));
        }
        return options;
    }

    /** Returns rounder times to try: zero, the time with its last digits dropped, and the time with them zeroed. */
    private static LongStream rounder(long time) {
        if (time == Long.MAX_VALUE || time == Long.MIN_VALUE) {
            return LongStream.of(0, time < 0 ? -1 : 100);
        }
        return LongStream.concat(
                        LongStream.of(0, time / 1_000_000, time / 1_000, time / 10),
                        LongStream.of(1_000_000_000_000_000L, 1_000_000_000_000L, 1_000_000_000, 1_000_000, 1_000)
                                .map(unit -> time / unit * unit))
                .filter(other -> other != time)
                .distinct();
    }

    private static Step at(Step step, long base) {
        return step.with(new ScriptTime(base, step.time().step(), step.time().span()));
    }
}
