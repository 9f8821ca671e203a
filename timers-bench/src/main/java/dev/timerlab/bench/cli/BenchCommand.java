package dev.timerlab.bench.cli;

import dev.timerlab.bench.matrix.Matrix;
import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.plan.Sharding;
import dev.timerlab.bench.result.Plan;
import dev.timerlab.bench.result.RunKind;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "bench",
        description =
                "Runs the benchmark matrix and writes its report. The preset supplies whatever the options do not choose.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class BenchCommand extends MeasuringCommand {
    @Mixin
    private PlanOptions options = new PlanOptions();

    @Option(
            names = "--profile",
            description = "Also runs each cell under Flight Recorder, and reports its hottest methods.")
    private boolean profile;

    @Override
    RunKind kind() {
        return RunKind.MATRIX;
    }

    @Override
    Measurement planned(Sharding part) {
        Request request = options.request().shard(part.index(), part.count());
        return measurement(Planner.plan(profile ? request.profile() : request));
    }

    @Override
    Measurement stored(Plan plan) {
        return measurement(Experiment.of(plan));
    }

    private static Measurement measurement(Experiment experiment) {
        return (folder, resume, out, err) -> Matrix.run(experiment, folder, resume, out, err);
    }
}
