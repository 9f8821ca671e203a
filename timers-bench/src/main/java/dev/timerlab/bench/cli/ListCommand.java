package dev.timerlab.bench.cli;

import dev.timerlab.bench.Collector;
import dev.timerlab.bench.Parameter;
import dev.timerlab.bench.Role;
import dev.timerlab.bench.harness.subject.Load;
import dev.timerlab.bench.harness.subject.SubjectKind;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.harness.workload.Workloads;
import dev.timerlab.bench.plan.Preset;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "list",
        description = "Lists the queues and workloads with their parameters, the presets and the collectors.")
final class ListCommand implements Runnable {
    private static final String ROW = "  %-19s %s%n";

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec spec;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        subjects(out, "Queues of the library (--queue)", true);
        subjects(out, "Peers and baselines (--queue)", false);
        workloads(out, "Workloads (--workload)", Workloads.realistic());
        workloads(out, "Hostile patterns, in no preset (--workload)", Workloads.hostile());
        out.println("Presets (--preset)");
        Preset.all().forEach(preset -> out.printf(ROW, preset.name(), preset.description()));
        out.println();
        out.println("Collectors (--gc)");
        Arrays.stream(Collector.values()).forEach(each -> out.printf(ROW, each.label(), each.description()));
    }

    private static void subjects(PrintWriter out, String title, boolean library) {
        out.println(title);
        for (SubjectKind kind : Subjects.all()) {
            if ((kind.info().role() == Role.LIBRARY) == library) {
                String order = kind.create(Load.UNKNOWN).resolution() == 1 ? "exact" : "coarse";
                out.printf(
                        ROW,
                        kind.name(),
                        "%-7s%s"
                                .formatted(
                                        kind.keepsTimers() ? order : "",
                                        kind.info().description()));
                parameters(out, kind.parameters());
            }
        }
        out.println();
    }

    private static void workloads(PrintWriter out, String title, List<String> names) {
        out.println(title);
        for (String name : names) {
            out.printf(ROW, name, Workloads.named(name).info().models());
            parameters(out, Workloads.parameters(name));
        }
        out.println();
    }

    private static void parameters(PrintWriter out, List<Parameter> parameters) {
        for (Parameter each : parameters) {
            out.printf(
                    "      --set %-26s %s: %s%n", each.name() + "=" + each.byDefault(), each.meaning(), each.range());
        }
    }
}
