package dev.timerlab.bench.cli;

import dev.timerlab.bench.Units;
import dev.timerlab.bench.advice.AdviceJson;
import dev.timerlab.bench.advice.AdvicePage;
import dev.timerlab.bench.advice.AdviceText;
import dev.timerlab.bench.advice.Advisor;
import dev.timerlab.bench.advice.Consultation;
import dev.timerlab.bench.advice.Consultation.Races;
import dev.timerlab.bench.advice.Survey;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.report.Report;
import dev.timerlab.bench.result.RunFolder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** {@code timerlab advise}. */
@Command(
        name = "advise",
        description = "Says what is wrong with recorded timer services, what they cost, and what to use instead.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AdviseCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE_OR_DIR",
            arity = "1..*",
            description = "Traces, or folders that 'record' has written.")
    private List<Path> paths;

    @Mixin
    private FormatOption format;

    @Option(
            names = "--full",
            description = "Times the alternatives even where timers do not matter at the recorded rate.")
    private boolean full;

    @Option(
            names = "--max-lateness",
            paramLabel = "TIME",
            defaultValue = "1ms",
            converter = Lateness.class,
            description = "How late a queue may fire a timer (default: ${DEFAULT-VALUE}); 0 allows only exact queues.")
    private Duration maxLateness;

    @Option(
            names = "--json",
            description = "Prints one JSON object, and times nothing unless --full or --plugin is given.")
    private boolean json;

    @Mixin
    private PluginOption plugin = new PluginOption();

    @Mixin
    private OutputOptions output = new OutputOptions();

    static final class Lateness implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return Units.parseDuration(text)
                    .orElseThrow(() -> new TypeConversionException("bad lateness '" + text
                            + "': give a time with its unit, such as 1ms or 250us, or 0 for exact queues only"));
        }
    }

    @Override
    public Integer call() {
        PrintWriter results = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Path dir = output.orNew("-advice");
        Advisor.requireUnused(dir);
        new RunFolder(dir).requireNoPage();
        plugin.jar().ifPresent(jar -> Plugin.open(jar).requireQueues());
        Survey survey = new Survey(paths, format.name(), warning -> err.println("timerlab: warning: " + warning));
        Races races = full ? Races.ALL : json ? Races.NONE : Races.WHERE_IT_MATTERS;
        Consultation advice = new Consultation(
                survey,
                new Consultation.Options(races, maxLateness, plugin.jar().orElse(null), dir),
                err);
        if (advice.timedAnything()) {
            err.println();
        }
        err.flush();
        results.print(json ? AdviceJson.of(advice) + "\n" : AdviceText.brief(advice));
        results.flush();
        if (advice.timedAnything() || output.given().isPresent()) {
            store(advice, dir, json ? err : results);
        }
        return advice.hasFailed() ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private void store(Consultation advice, Path dir, PrintWriter out) {
        new RunFolder(dir).write(RunFolder.ADVICE, AdviceText.whole(advice));
        out.println("\nAdvice: " + dir.resolve(RunFolder.ADVICE));
        // The run of a single trace has the folder itself for its report.
        Path page = advice.queueRuns().containsKey(dir) ? dir.resolve("trace") : dir;
        out.println("Charts: " + AdvicePage.of(advice).write(page, output.svg()));
        advice.queueRuns().forEach((folder, run) -> out.println("Report: " + Report.write(run, folder, output.svg())));
    }
}
