package dev.timerlab.bench.harness.virtual;

import dev.timerlab.bench.harness.subject.Subject;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.Workload;
import dev.timerlab.loop.VirtualClock;
import java.util.function.UnaryOperator;

/** Runs a workload's settling period under the referee. */
final class Refereed {
    private Refereed() {}

    static RefereeCounts run(String queue, Workload workload, int size, UnaryOperator<Subject> wrapper) {
        Trial trial = new Trial(Subjects.named(queue), workload, size, 1);
        VirtualClock clock = new VirtualClock(0);
        RefereeCounts counts = new RefereeCounts();
        Referee referee = new Referee(wrapper.apply(trial.kind().create(workload.load(size))), clock, counts);
        var unused = new Simulation(trial, referee, clock);
        referee.finish();
        return counts;
    }
}
