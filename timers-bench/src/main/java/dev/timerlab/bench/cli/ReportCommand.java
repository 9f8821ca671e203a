package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.report.Report;
import dev.timerlab.bench.result.Run;
import dev.timerlab.bench.result.RunFolder;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "report", description = "Rebuilds a run's report from its stored results, finished or not.")
final class ReportCommand implements Runnable {
    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The run's folder.")
    private Path dir = Path.of("");

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where to write the report; by default, the run's folder.")
    private @Nullable Path out;

    @Option(names = "--svg", description = "Write each chart as SVG too.")
    private boolean svg;

    @Override
    public void run() {
        Run run = new RunFolder(dir).read();
        RunFolder target = new RunFolder(out == null ? dir : out);
        if (target.holdsRun() && !target.read().info().equals(run.info())) {
            throw new BadInputException(target.dir() + " holds a different run; choose another folder for --out");
        }
        Path index = Report.write(run, target.dir(), svg);
        Objects.requireNonNull(spec).commandLine().getOut().println(index);
    }
}
