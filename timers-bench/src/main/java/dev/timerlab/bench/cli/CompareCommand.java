package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.Variant;
import dev.timerlab.bench.harness.subject.Subjects;
import dev.timerlab.bench.matrix.Matrix;
import dev.timerlab.bench.plan.Experiment;
import dev.timerlab.bench.plan.Planner;
import dev.timerlab.bench.plan.Request;
import dev.timerlab.bench.report.compare.RunDiff;
import dev.timerlab.bench.report.compare.Tolerance;
import dev.timerlab.bench.result.RunFolder;
import dev.timerlab.bench.result.RunKind;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "compare",
        description = {
            "Compares two builds of the library by racing them in one run, or compares two stored runs. Prints as Markdown which cells are faster, slower, the same or inconclusive, and exits with 1 on a regression.",
            "The options that choose what to measure apply only to a race. Its default queue is " + Subjects.DEFAULT
                    + "."
        },
        sortOptions = false,
        abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CompareCommand implements Callable<Integer> {
    private static final Set<String> FOR_STORED_RUNS = Set.of("--threshold", "--drift", "--out", "--svg");

    @Spec
    private CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "BEFORE",
            description = "The earlier build (a jar or a folder of classes), or the earlier run's folder.")
    private Path before;

    @Parameters(index = "1", paramLabel = "AFTER", description = "The later build or run.")
    private Path after;

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            converter = Percentage.class,
            description = "The smallest change in cost that counts (default: 10%%).")
    private double threshold = 0.1;

    @Option(
            names = "--drift",
            paramLabel = "PERCENT",
            converter = Percentage.class,
            description = "How much the machine's speed may differ between two stored runs (default: 30%%).")
    private double drift = 0.3;

    @Mixin
    private PlanOptions plan = new PlanOptions();

    @Option(names = "--resume", description = "Continues a race that was stopped. Give the same builds and options.")
    private boolean resume;

    @Mixin
    private OutputOptions output = new OutputOptions();

    /** A percentage, as a share. */
    static final class Percentage implements ITypeConverter<Double> {
        private static final Pattern PERCENT = Pattern.compile("(\\d{1,4}(?:\\.\\d{1,6})?)(%?)");

        @Override
        public Double convert(String text) {
            Matcher parts = PERCENT.matcher(text);
            if (!parts.matches()) {
                throw new TypeConversionException("give a percentage such as 10%, not '" + text + "'");
            }
            double percent = Double.parseDouble(parts.group(1));
            if (parts.group(2).isEmpty() && 0 < percent && percent < 1) {
                throw new TypeConversionException(
                        text + " could be a share or a percentage; write it with %, as in 5% or 0.5%");
            }
            return percent / 100;
        }
    }

    @Override
    public Integer call() {
        List<String> given = spec.commandLine().getParseResult().matchedOptions().stream()
                .map(OptionSpec::longestName)
                .toList();
        return isBuild(before) || isBuild(after) ? race(given) : compareRuns(given);
    }

    private int race(List<String> given) {
        if (new RunFolder(before).holdsRun() || new RunFolder(after).holdsRun()) {
            throw new BadInputException("cannot compare a run with a build; give two runs' folders, or two builds");
        }
        if (given.contains("--drift")) {
            throw new BadInputException(
                    "--drift is for stored runs; in a race, changes in the machine's speed affect both builds equally");
        }
        Request request = plan.request().race(before, after, threshold);
        Experiment experiment = Planner.plan(given.contains("--queue") ? request : request.queues(Subjects.DEFAULT));
        if (experiment.plan().cells().stream()
                .allMatch(cell -> Variant.parse(cell.queue()).build().isEmpty())) {
            throw new BadInputException("there is nothing to race, because --queue names no queue of the library");
        }
        Path dir = resume ? output.orLatest(RunKind.MATRIX) : output.orNew("-race");
        PrintWriter err = spec.commandLine().getErr();
        return show(RunDiff.ofRace(Matrix.run(experiment, new RunFolder(dir), resume, err, err)), Optional.of(dir));
    }

    private int compareRuns(List<String> given) {
        RunDiff diff =
                RunDiff.of(new RunFolder(before).read(), new RunFolder(after).read(), new Tolerance(threshold, drift));
        for (String option : given) {
            if (!FOR_STORED_RUNS.contains(option)) {
                throw new BadInputException(option + " is for a race of two builds, but these are stored runs");
            }
        }
        output.given().ifPresent(RunDiff::requireRoom);
        return show(diff, output.given());
    }

    private int show(RunDiff diff, Optional<Path> dir) {
        PrintWriter out = spec.commandLine().getOut();
        out.print(Terminal.ascii(diff.markdown()).replace('·', '-'));
        out.flush();
        dir.ifPresent(folder ->
                spec.commandLine().getErr().println("Report: " + diff.page().write(folder, output.svg())));
        return diff.hasRegression() ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    /** Whether a path is meant as a build. Planning the race checks that it is one. */
    private static boolean isBuild(Path path) {
        return Files.isDirectory(path)
                ? Files.isDirectory(path.resolve("dev/timerlab"))
                : path.toString().toLowerCase(Locale.ROOT).endsWith(".jar");
    }
}
