package dev.timerlab.bench.verify;

import dev.timerlab.bench.verify.Step.Action;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Checks a queue against every rule of {@link dev.timerlab.TimerQueue}. None of the queue's code runs in this JVM. */
public final class Verifier {
    /** Once the queue has spent this long on a suite, the rest of the suite is skipped. */
    private static final Duration SUITE_TIME = Duration.ofSeconds(15);

    private record Suite(String name, List<Script> scripts) {}

    private final VerifyTarget target;
    private final ScriptRunner runner;
    private final long seed;

    Verifier(VerifyTarget target, ScriptRunner runner, long seed) {
        this.target = target;
        this.runner = runner;
        this.seed = seed;
    }

    /**
     * Verifies a built-in queue or a class in the plugin, with any settings. The same seed gives the same text.
     *
     * @throws dev.timerlab.bench.BadInputException if there is no such queue, or it cannot be loaded
     */
    public static VerifyResult verify(@Nullable Path pluginJar, String queue, long seed) {
        VerifyTarget target = VerifyTarget.find(pluginJar, queue);
        try (ChildScriptRunner runner = new ChildScriptRunner(target)) {
            return new Verifier(target, runner, seed).verify();
        }
    }

    VerifyResult verify() {
        Script first = ScriptBuilder.script(steps -> steps.add(Action.RESOLUTION));
        ScriptResult opening = runner.play(first, false);
        if (opening.failure() != null) {
            return failed(first.steps(), opening.failure());
        }
        List<String> warnings = new ArrayList<>();
        for (Suite suite : suites(opening.resolution())) {
            long nanos = 0;
            int unfinished = suite.scripts.size();
            for (int i = 0; i < suite.scripts.size() && nanos < SUITE_TIME.toNanos(); i++) {
                Script script = suite.scripts.get(i);
                ScriptResult result = runner.play(script, false);
                if (result.failure() != null) {
                    return failed(script.steps(), result.failure());
                }
                nanos += result.nanos();
                unfinished -= result.cutShort() ? 0 : 1;
            }
            if (unfinished > 0) {
                warnings.add(target.name() + " was too slow, or held too few timers, to finish " + unfinished
                        + " of the " + suite.scripts.size() + " " + suite.name + " scripts");
            }
        }
        String ties = opening.resolution() == 1 && !opening.ordersTies() ? ", ties unordered" : "";
        String text = "PASS " + target.name() + " (resolution " + opening.resolution() + ties + ", seed " + seed + ")";
        return new VerifyResult(true, text, List.copyOf(warnings));
    }

    private List<Suite> suites(long resolution) {
        SplittableRandom random = new SplittableRandom(seed);
        return List.of(
                new Suite("directed", DirectedScripts.all(resolution)),
                new Suite("random", RandomScript.all(resolution, random)),
                new Suite("crowd", LongScripts.crowds(resolution, random)),
                new Suite("reuse", LongScripts.reuse()),
                new Suite("memory", LongScripts.memory(resolution)));
    }

    /**
     * Shrinks and reports a failure. The script is first run again in a new JVM, so that the printed test is known to
     * fail for the user too. If it does not fail again, the report says so.
     */
    private VerifyResult failed(List<Step> script, Failure failure) {
        if (failure.kind() == FailureKind.SLOW) {
            return report(script, failure, "");
        }
        // A leak loop is not shrunk: without its cancel, for example, any queue would grow.
        List<Step> shrunk = Step.uses(script, Action.LEAK_LOOP) ? script : Shrinker.shrink(runner, script, failure);
        for (List<Step> steps : List.of(shrunk, script)) {
            runner.restart();
            Failure again = runner.play(new Script.Listed(steps), false).failure();
            if (again != null) {
                return report(steps, again, "");
            }
        }
        return report(
                script,
                failure,
                "This did not happen again in a new JVM. Look for static state, or for randomness with no seed.\n");
    }

    private VerifyResult report(List<Step> script, Failure failure, String caveat) {
        String code = String.join("\n", ScriptPrinter.print(script, failure, target.creation()));
        return new VerifyResult(
                false,
                "FAIL " + target.name() + " " + failure.kind().verdict + " (seed " + seed + ")\n" + failure.message()
                        + "\n" + caveat + "\n" + code.indent(4).stripTrailing());
    }
}
