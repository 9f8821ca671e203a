package dev.timerlab.bench.cli;

import dev.timerlab.bench.report.MissingCells;
import dev.timerlab.bench.report.Report;
import dev.timerlab.bench.result.Merge;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "report",
        description =
                "Rebuilds a run's report from its stored results, finished or not. Merges shards, or other runs of one build, and names the missing cells.")
final class ReportCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec spec;

    @Parameters(
            paramLabel = "DIR",
            arity = "1..*",
            description = "A run's folder. Without --out, a single run is reported in place.")
    private List<Path> dirs = new ArrayList<>();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public void run() {
        RunFolder target = new RunFolder(output.given().orElse(dirs.get(0)));
        Run run;
        if (dirs.stream().allMatch(target::isAt)) {
            run = target.read();
            // The report does not need jmh.json, but the user should hear that it is damaged.
            var unused = target.readJmh();
        } else {
            Merge merge = new Merge(dirs);

            target = new RunFolder(output.orNamed("merged-" + merge.digest()));
            run = merge.write(target);
        }
        CommandLine console = spec.commandLine();
        console.getErr().print(MissingCells.text(run));
        console.getErr().flush();
        console.getOut().println(Report.write(run, target.dir(), output.svg()));
    }
}
