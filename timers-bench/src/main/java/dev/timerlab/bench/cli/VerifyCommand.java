package dev.timerlab.bench.cli;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.verify.Verifier;
import dev.timerlab.bench.verify.VerifyResult;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code timerlab verify}. */
@Command(
        name = "verify",
        description = "Checks a queue against the contract, and prints a failure as a short Java test.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class VerifyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private PluginOption plugin;

    @Option(
            names = "--queue",
            paramLabel = "NAME_OR_CLASS",
            split = ",",
            description =
                    "The queues to check. By default, all those in the plugin, or without a plugin all the built-in ones.")
    private @Nullable List<String> queues;

    @Option(
            names = "--seed",
            paramLabel = "N",
            defaultValue = "1",
            description = "Chooses the random scripts; ${DEFAULT-VALUE} by default.")
    private long seed;

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        boolean passed = true;
        for (String queue : chosen()) {
            VerifyResult result = Verifier.verify(plugin.jar().orElse(null), queue, seed);
            result.text().lines().forEach(out::println);
            if (!result.passed()) {
                out.println();
                passed = false;
            }
            result.warnings().forEach(warning -> err.println("timerlab: warning: " + warning));
        }
        return passed ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private List<String> chosen() {
        if (queues != null) {
            if (queues.isEmpty()) {
                throw new BadInputException("--queue names no queue");
            }
            return queues;
        }
        return plugin.jar().map(jar -> Plugin.open(jar).requireQueues()).orElseGet(TimerQueues::names);
    }
}
