package dev.timerlab.bench.cli;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.SystemText;
import dev.timerlab.bench.matrix.Provenance;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Exit status: 0 done, 1 a cell or a check failed, 2 bad arguments, input or output. */
@Command(
        name = "timerlab",
        description = "Finds out which timer queue to use.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        subcommands = {
            ListCommand.class,
            BenchCommand.class,
            ReportCommand.class,
            CompareCommand.class,
            RecordCommand.class,
            ReplayCommand.class,
            ConvertCommand.class,
            AdviseCommand.class,
            VerifyCommand.class,
            LatencyCommand.class
        })
public final class Main {
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"timerlab " + Provenance.toolVersion()};
        }
    }

    private Main() {}

    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        System.exit(run(commandLine(), SystemText.arguments(args)));
    }

    /**
     * Runs a command, and fails if its output was lost, as on a full disk. Java's print methods throw nothing when a write
     * fails: they only set a flag, in the writer or in {@code System.out} beneath it.
     */
    static int run(CommandLine tool, String... args) {
        PrintWriter out = tool.getOut();
        int status = tool.setOut(out).execute(args); // The setter gives every subcommand the same writer.
        if (out.checkError() || System.out.checkError()) {
            tool.getErr()
                    .println("timerlab: cannot write to standard output; the disk may be full, or the pipe closed");
            return ExitCode.USAGE;
        }
        return status;
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setExpandAtFiles(false)
                .registerConverter(Path.class, SystemText::path)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Main::badArguments)
                .setExecutionExceptionHandler(Main::badInput);
    }

    private static int badArguments(ParameterException problem, String[] args) {
        CommandLine command = problem.getCommandLine();
        PrintWriter err = command.getErr();
        err.println("timerlab: " + problem.getMessage());
        UnmatchedArgumentException.printSuggestions(problem, err);
        if (command.getSubcommands().isEmpty()) {
            err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        } else {
            command.usage(err);
        }
        return ExitCode.USAGE;
    }

    private static int badInput(Exception problem, CommandLine command, ParseResult parsed) throws Exception {
        if (!(problem instanceof BadInputException)) {
            throw problem;
        }
        command.getErr().println("timerlab: " + problem.getMessage());
        return ExitCode.USAGE;
    }
}
