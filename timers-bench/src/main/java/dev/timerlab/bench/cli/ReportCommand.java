package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.report.Missing;
import dev.timerlab.bench.report.Report;
import dev.timerlab.bench.report.latency.LatencyReport;
import dev.timerlab.bench.report.page.Page;
import dev.timerlab.bench.result.Merge;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "report",
        description =
                "Rebuilds a run's report from its stored results, finished or not. Merges shards, or other runs of one build, and names the missing cells.")
final class ReportCommand implements Runnable {
    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "DIR", arity = "1..*", description = "A run's folder.")
    private List<Path> dirs = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Where to write the whole run and its report (default: the run's folder, or for several a folder in reports/runs).")
    private @Nullable Path out;

    @Option(names = "--svg", description = "Write each chart as SVG too.")
    private boolean svg;

    @Override
    public void run() {
        CommandLine console = Objects.requireNonNull(spec).commandLine();
        RunFolder target = new RunFolder(out == null ? dirs.get(0) : out);
        if (dirs.stream().anyMatch(LatencyReport::recognises)) {
            if (dirs.size() > 1) {
                throw new BadInputException("a latency run cannot be merged with another; report on it alone");
            }
            console.getOut().println(LatencyReport.rebuild(dirs.get(0), target.dir(), svg));
            return;
        }
        Run run;
        if (dirs.stream().allMatch(target::isAt)) {
            run = target.read();
            target.checkJmhJson();
        } else {
            Merge merge = new Merge(dirs);
            run = merge.run();
            target = new RunFolder(out == null ? folderFor(run) : out);
            Page.requireRoom(target.dir(), Report.TITLE);
            merge.write(target);
        }
        console.getErr().print(Missing.text(run));
        console.getErr().flush();
        console.getOut().println(Report.write(run, target.dir(), svg));
    }

    /** The same inputs always give the same folder, and others another. */
    private static Path folderFor(Run run) {
        return Path.of(
                "reports", "runs", String.format("merged-%08x", run.toString().hashCode()));
    }
}
