package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.report.compare.RunDiff;
import dev.timerlab.bench.report.compare.Tolerance;
import dev.timerlab.bench.result.RunFolder;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "compare",
        description =
                "Calls each cell of two runs faster, slower, the same or inconclusive, and prints Markdown for a pull request. Exits with 1 on a regression.",
        sortOptions = false)
final class CompareCommand implements Callable<Integer> {
    private static final Pattern PERCENT = Pattern.compile("(\\d{1,4}(?:\\.\\d{1,6})?)(%?)");

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(index = "0", paramLabel = "BEFORE", description = "The earlier run's folder.")
    private Path before = Path.of("");

    @Parameters(index = "1", paramLabel = "AFTER", description = "The later run's folder.")
    private Path after = Path.of("");

    @Option(names = "--out", paramLabel = "DIR", description = "Also writes index.html, report.md and a chart there.")
    private @Nullable Path out;

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "The least change that matters (default: 10%%).")
    private String threshold = "10%";

    @Option(
            names = "--drift",
            paramLabel = "PERCENT",
            description = "How far a whole run may move through its machine alone (default: 30%%).")
    private String drift = "30%";

    @Option(names = "--svg", description = "With --out, writes the chart as SVG too.")
    private boolean svg;

    @Override
    public Integer call() {
        CommandLine console = Objects.requireNonNull(spec).commandLine();
        Tolerance tolerance = new Tolerance(share("--threshold", threshold), share("--drift", drift));
        RunDiff contrast = RunDiff.of(new RunFolder(before).read(), new RunFolder(after).read(), tolerance);
        if (out != null) {
            if (new RunFolder(out).holdsRun()) {
                throw new BadInputException(
                        out + " holds a run, whose report would be lost; choose another folder for --out");
            }
            new RunFolder(out).requireNoPage();
            console.getErr().println("Report: " + contrast.page().write(out, svg));
        }
        // A terminal's encoding may have neither sign.
        console.getOut().print(contrast.markdown().replace('×', 'x').replace('·', '-'));
        console.getOut().flush();
        return contrast.hasRegression() ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private static double share(String option, String text) {
        Matcher parts = PERCENT.matcher(text);
        if (!parts.matches()) {
            throw new BadInputException(option + " takes a percentage such as 10%, not '" + text + "'");
        }
        double percent = Double.parseDouble(parts.group(1));
        if (parts.group(2).isEmpty() && 0 < percent && percent < 1) {
            throw new BadInputException(
                    option + " " + text + " could be a share or a percentage; write it with %, as in 5% or 0.5%");
        }
        return percent / 100;
    }
}
