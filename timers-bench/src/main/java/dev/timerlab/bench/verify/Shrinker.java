package dev.timerlab.bench.verify;

import java.time.Duration;
import java.util.List;

/**
 * Makes a failing script shorter and simpler for as long as it still fails in the same way. Effort is counted in steps
 * and JVM restarts instead of time, so that the result is repeatable. The time limit matters only for very slow queues.
 */
final class Shrinker {
    private static final long MAX_EFFORT = 12_000_000;
    private static final long EFFORT_PER_TRY = 1_500;
    private static final long EFFORT_PER_RESTART = MAX_EFFORT / 20;
    private static final Duration DEADLINE = Duration.ofSeconds(60);

    private final ScriptRunner runner;
    private final FailureKind kind;
    private final long start = System.nanoTime();
    private List<Step> best;
    private long spent;

    private Shrinker(ScriptRunner runner, List<Step> script, Failure failure) {
        this.runner = runner;
        this.kind = failure.kind();
        this.best = upTo(failure, script);
    }

    static List<Step> shrink(ScriptRunner runner, List<Step> script, Failure failure) {
        return new Shrinker(runner, script, failure).shrink();
    }

    private List<Step> shrink() {
        List<Step> before;
        do {
            before = best;
            dropSteps();
            simplifySteps(false);
        } while (!best.equals(before));
        // Round times help a reader least, so they get only the effort that is left.
        if (ScriptEdits.retimed(best).stream().noneMatch(this::adopt) || !kind.isFatal()) {
            simplifySteps(true);
            dropSteps();
        }
        return best;
    }

    private void dropSteps() {
        for (int chunk = Integer.highestOneBit(best.size()); chunk > 0; chunk /= 2) {
            for (int to = best.size(); to > 0 && hasBudget(); to = Math.min(to - chunk, best.size())) {
                adopt(ScriptEdits.replace(best, Math.max(0, to - chunk), to, List.of()));
            }
        }
    }

    private void simplifySteps(boolean times) {
        for (int index = 0; index < best.size() && hasBudget(); index++) {
            while (index < best.size() && simplify(index, times)) {}
        }
    }

    private boolean simplify(int index, boolean times) {
        return ScriptEdits.simpler(best.get(index), times).stream()
                .anyMatch(option -> adopt(ScriptEdits.replace(best, index, index + 1, option)));
    }

    private boolean adopt(List<Step> edited) {
        List<Step> script = ScriptEdits.tidy(edited);
        if (!hasBudget() || script.equals(best)) {
            return false;
        }
        ScriptResult result = runner.play(new Script.Listed(script), true);
        Failure failure = result.failure();
        boolean fatal = failure != null && failure.kind().isFatal();
        spent += fatal ? EFFORT_PER_RESTART : EFFORT_PER_TRY + result.steps();
        // Fatal failures count as alike: with a short timeout, a queue that is filling the heap seems to hang.
        if (failure == null || !(failure.kind() == kind || (fatal && kind.isFatal()))) {
            return false;
        }
        best = upTo(failure, script);
        return true;
    }

    private boolean hasBudget() {
        return spent < MAX_EFFORT && System.nanoTime() - start < DEADLINE.toNanos();
    }

    /** Cuts off the steps and rounds that come after the failure. */
    private static List<Step> upTo(Failure failure, List<Step> script) {
        List<Integer> path = failure.location().path();
        if (path.isEmpty()) {
            return ScriptEdits.tidy(script);
        }
        Step last = script.get(path.get(0));
        if (last.isLoop() && path.size() > 1) {
            last = last.withCount(failure.location().round() + 1);
        }
        return ScriptEdits.tidy(ScriptEdits.replace(script, path.get(0), script.size(), List.of(last)));
    }
}
