package dev.timerlab.bench.verify;

import java.time.Duration;
import java.util.List;

/**
 * Makes a failing script shorter and plainer for as long as it fails in the same way. The effort is counted in steps
 * and restarts, not in time, so that the result repeats; the deadline is for queues that are very slow as well.
 */
final class Shrinker {
    private static final long EFFORT = 12_000_000;
    private static final long PER_TRY = 1_500;
    private static final long PER_RESTART = EFFORT / 20;
    private static final Duration DEADLINE = Duration.ofSeconds(60);

    private final Arena arena;
    private final Rule rule;
    private final long start = System.nanoTime();
    private List<Step> best;
    private long spent;

    private Shrinker(Arena arena, List<Step> script, Failure failure) {
        this.arena = arena;
        this.rule = failure.rule();
        this.best = upTo(failure, script);
    }

    static List<Step> shrink(Arena arena, List<Step> script, Failure failure) {
        return new Shrinker(arena, script, failure).shrink();
    }

    private List<Step> shrink() {
        List<Step> before;
        do {
            before = best;
            dropSteps();
            simplifySteps(false);
        } while (!best.equals(before));
        // Times matter least, so they get what effort is left.
        if (Edits.retimed(best).stream().noneMatch(this::adopt) || !rule.isFatal()) {
            simplifySteps(true);
            dropSteps();
        }
        return best;
    }

    private void dropSteps() {
        for (int chunk = Integer.highestOneBit(best.size()); chunk > 0; chunk /= 2) {
            for (int to = best.size(); to > 0 && hasTime(); to = Math.min(to - chunk, best.size())) {
                adopt(Edits.replace(best, Math.max(0, to - chunk), to, List.of()));
            }
        }
    }

    private void simplifySteps(boolean times) {
        for (int index = 0; index < best.size() && hasTime(); index++) {
            while (index < best.size() && simplify(index, times)) {}
        }
    }

    private boolean simplify(int index, boolean times) {
        return Edits.simpler(best.get(index), times).stream()
                .anyMatch(option -> adopt(Edits.replace(best, index, index + 1, option)));
    }

    private boolean adopt(List<Step> edited) {
        List<Step> script = Edits.tidy(edited);
        if (!hasTime() || script.equals(best)) {
            return false;
        }
        Outcome outcome = arena.play(new Script.Listed(script), true);
        Failure failure = outcome.failure();
        boolean fatal = failure != null && failure.rule().isFatal();
        spent += fatal ? PER_RESTART : PER_TRY + outcome.steps();
        // A hasty watch takes a queue that is filling the heap for one that hangs.
        if (failure == null || !(failure.rule() == rule || (fatal && rule.isFatal()))) {
            return false;
        }
        best = upTo(failure, script);
        return true;
    }

    private boolean hasTime() {
        return spent < EFFORT && System.nanoTime() - start < DEADLINE.toNanos();
    }

    /** What comes after a failure has no part in it. */
    private static List<Step> upTo(Failure failure, List<Step> script) {
        List<Integer> path = failure.place().path();
        if (path.isEmpty()) {
            return Edits.tidy(script);
        }
        Step last = script.get(path.get(0));
        if (last.isLoop() && path.size() > 1) {
            last = last.withCount(failure.place().round() + 1);
        }
        return Edits.tidy(Edits.replace(script, path.get(0), script.size(), List.of(last)));
    }
}
