package dev.timerlab.bench.verify;

import dev.timerlab.bench.verify.Step.Op;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Checks a queue against every rule of {@link dev.timerlab.TimerQueue}. None of the queue's code runs in this JVM. */
public final class Verifier {
    /** Once the queue has had this long, the rest of a suite is left out. */
    private static final Duration SUITE_TIME = Duration.ofSeconds(15);

    private record Suite(String name, List<Script> scripts) {}

    private final Candidate candidate;
    private final Arena arena;
    private final long seed;

    Verifier(Candidate candidate, Arena arena, long seed) {
        this.candidate = candidate;
        this.arena = arena;
        this.seed = seed;
    }

    /**
     * Verifies a built-in queue, or a class in the plugin. The same seed gives the same text.
     *
     * @throws dev.timerlab.bench.BadInputException if there is no such queue, or it cannot be loaded
     */
    public static Finding verify(@Nullable Path pluginJar, String queue, long seed) {
        Candidate candidate = Candidate.find(pluginJar, queue);
        try (Sandbox sandbox = new Sandbox(candidate)) {
            return new Verifier(candidate, sandbox, seed).verify();
        }
    }

    Finding verify() {
        Script first = Steps.script(steps -> steps.add(Op.RESOLUTION));
        Outcome opening = arena.play(first, false);
        if (opening.failure() != null) {
            return failed(first.steps(), opening.failure());
        }
        List<String> warnings = new ArrayList<>();
        for (Suite suite : suites(opening.resolution())) {
            long nanos = 0;
            int unfinished = suite.scripts.size();
            for (int i = 0; i < suite.scripts.size() && nanos < SUITE_TIME.toNanos(); i++) {
                Script script = suite.scripts.get(i);
                Outcome outcome = arena.play(script, false);
                if (outcome.failure() != null) {
                    return failed(script.steps(), outcome.failure());
                }
                nanos += outcome.nanos();
                unfinished -= outcome.cutShort() ? 0 : 1;
            }
            if (unfinished > 0) {
                warnings.add(candidate.name() + " was too slow or too small to finish " + unfinished + " of the "
                        + suite.scripts.size() + " " + suite.name + " scripts");
            }
        }
        String text = "PASS " + candidate.name() + " (resolution " + opening.resolution() + ", seed " + seed + ")";
        return new Finding(true, text, List.copyOf(warnings));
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

    /** What is printed has failed in a new JVM, as it will in a user's test, or else the text says that it has not. */
    private Finding failed(List<Step> script, Failure failure) {
        if (failure.rule() == Rule.SLOW) {
            return report(script, failure, "");
        }
        // A weighed loop is short already, and without one of its steps it might grow for a good reason.
        List<Step> shrunk = Step.uses(script, Op.WEIGH) ? script : Shrinker.shrink(arena, script, failure);
        for (List<Step> steps : List.of(shrunk, script)) {
            arena.renew();
            Failure again = arena.play(new Script.Listed(steps), false).failure();
            if (again != null) {
                return report(steps, again, "");
            }
        }
        return report(
                script,
                failure,
                "This did not happen again in a new JVM. Look for static state, or for randomness with no seed.\n");
    }

    private Finding report(List<Step> script, Failure failure, String caveat) {
        String code = String.join("\n", Listing.print(script, failure, candidate.creation()));
        return new Finding(
                false,
                "FAIL " + candidate.name() + " " + failure.rule().verdict + " (seed " + seed + ")\n" + failure.message()
                        + "\n" + caveat + "\n" + code.indent(4).stripTrailing());
    }
}
