package dev.timerlab.bench.advice;

import dev.timerlab.bench.Role;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.result.CellResult;
import dev.timerlab.bench.result.Estimate;
import dev.timerlab.bench.result.Passes;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A candidate that passed its check and was timed in every fork. */
record Score(String name, Role role, List<Double> forks, Passes passes) {
    /** A smaller lead is not worth a change of queue, however steady it is. */
    private static final double WORTHWHILE = 1.1;

    /** Those of a run with one comparison, cheapest first. */
    static List<Score> of(Run run) {
        List<Score> scores = new ArrayList<>();
        for (CellResult result : run.cells()) {
            Passes passes = result.passes();
            if (result.status() == Status.OK && passes != null) {
                String name = result.cell().queue();
                scores.add(new Score(name, Subjects.named(name).info().role(), result.forks(), passes));
            }
        }
        scores.sort(Comparator.comparingDouble(Score::ns));
        return scores;
    }

    /** Nanoseconds an operation. */
    double ns() {
        return Estimate.of(forks).value();
    }

    boolean exact() {
        return passes.resolutionNs() == 1;
    }

    /** How many times as fast as another this is, round by round. */
    Estimate speedOver(Score other) {
        return Estimate.ofRatio(other.forks, forks);
    }

    /** Faster beyond the noise, and by enough to matter. */
    boolean beats(Score other) {
        Estimate speed = speedOver(other);
        return speed.hasInterval() && speed.low() > 1 && speed.value() >= WORTHWHILE;
    }

    boolean ties(Score other) {
        return !beats(other) && !other.beats(this);
    }
}
