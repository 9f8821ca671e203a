package dev.timerlab.bench.trial;

import dev.timerlab.bench.subject.Subject;
import dev.timerlab.bench.subject.Subjects;
import dev.timerlab.bench.workload.Workload;
import dev.timerlab.loop.VirtualClock;
import java.util.function.UnaryOperator;

/** Runs a workload's settling period under the referee. */
final class Refereed {
    private Refereed() {}

    static Tally run(String queue, Workload workload, int size, UnaryOperator<Subject> disguise) {
        Trial trial = new Trial(Subjects.named(queue), workload, size, 1);
        VirtualClock clock = new VirtualClock(0);
        Tally tally = new Tally();
        Referee referee = new Referee(disguise.apply(trial.kind().create(workload.load(size))), clock, tally);
        var unused = new Rig(trial, referee, clock);
        referee.finish();
        return tally;
    }
}
