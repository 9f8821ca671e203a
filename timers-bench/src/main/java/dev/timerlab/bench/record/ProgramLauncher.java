package dev.timerlab.bench.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.SystemText;
import dev.timerlab.bench.WholeFiles;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Starts a program with the agent, on this process's standard streams. A {@code java} command gets the agent as its first
 * option. Any other command gets it through {@code JAVA_TOOL_OPTIONS}, which reaches every JVM that the command starts.
 */
public final class ProgramLauncher {
    private static final String TOOL_OPTIONS = "JAVA_TOOL_OPTIONS";

    /** The {@code timerlab} script hides these from the tool's own JVM, by putting {@link #HIDDEN} before their names. */
    private static final List<String> JVM_VARIABLES = List.of(TOOL_OPTIONS, "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static final String HIDDEN = "TIMERLAB_PROGRAM_";
    private static final Pattern JAVA = Pattern.compile("(?i)(.*[/\\\\])?javaw?(\\.exe)?");
    private static final Pattern VERSION = Pattern.compile("java\\.specification\\.version = (\\d+(?:\\.\\d+)?)");

    /** A path that a JVM can read from its options in any locale, and that a script can pass on without quotes. */
    private static final Pattern PLAIN_PATH = Pattern.compile("[\\w./\\\\:~+@-]+");

    /** How long a JVM that a script has put in the background may take to start, and one that is told to stop. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final RecordingFolder out;
    private final @Nullable Duration duration;
    private final PrintWriter err;

    /** How much of the summaries has been printed. */
    private int announced;

    /** With no duration, it records until the program ends. */
    public ProgramLauncher(RecordingFolder out, @Nullable Duration duration, PrintWriter err) {
        this.out = out;
        this.duration = duration;
        this.err = err;
    }

    /** Runs a command, and returns its exit status. */
    public int run(List<String> command) throws IOException, InterruptedException {
        boolean isJava = JAVA.matcher(command.get(0)).matches();
        if (isJava) {
            checkVersion(command.get(0));
        }
        Path jar = unpackAgent();
        String agent = "-javaagent:" + jar + "=" + AgentJar.options(out.path(), duration, !isJava);
        List<String> words = new ArrayList<>(command);
        Map<String, String> variables = new HashMap<>();
        JVM_VARIABLES.forEach(
                name -> SystemText.variable(HIDDEN + name).ifPresent(value -> variables.put(name, value)));
        if (isJava) {
            words.add(1, agent);
        } else {
            String own = variables.getOrDefault(
                    TOOL_OPTIONS, SystemText.variable(TOOL_OPTIONS).orElse(""));
            variables.put(TOOL_OPTIONS, (own + " " + (agent.contains(" ") ? '"' + agent + '"' : agent)).stripLeading());
        }
        try (StopSignal signal = new StopSignal()) {
            Process program = start(withExactBytes(words, variables), command.get(0));
            await(program, signal, !isJava);
            // A JVM fails to start if its agent is missing, and a script's service may start one at any later time.
            if (isJava) {
                Files.deleteIfExists(jar);
            }
            return program.exitValue();
        } catch (BadInputException notStarted) {
            Files.deleteIfExists(jar);
            throw notStarted;
        }
    }

    private void await(Process program, StopSignal signal, boolean isScript) throws IOException, InterruptedException {
        follow(program::isAlive, signal, isScript);
        if (program.isAlive()) {
            // The tool was told to end, so the program is too, and its agent completes the files.
            List<ProcessHandle> started = isScript ? program.descendants().toList() : List.of();
            program.destroy();
            started.forEach(ProcessHandle::destroy);
            program.waitFor();
            StopSignal.waitWhile(out::isBeingWritten, GRACE);
        } else if (isScript) {
            StopSignal.waitWhile(
                    () -> !out.holdsRecording() && !signal.isReceived(),
                    program.exitValue() == 0 ? GRACE : Duration.ZERO);
            if (out.isBeingWritten() && !signal.isReceived()) {
                say(
                        "the command has ended, and a JVM that it started is still being recorded; Ctrl-C ends the recording");
            }
            follow(out::isBeingWritten, signal, true);
        }
        if (out.isBeingWritten()) {
            int before = out.summary().length();
            out.stop();
            StopSignal.waitWhile(() -> out.summary().length() == before, GRACE);
        }
        announceNews(isScript);
        if (out.isUnfinished()) {
            say("a JVM has not completed its recording, so its traces in " + out.path() + " read as cut off");
        } else if (isScript && announced == 0) {
            say("no JVM that the command started set a timer. If the command drops " + TOOL_OPTIONS
                    + ", as sudo does, start the service by itself and record it with --pid");
        }
    }

    /** Waits while something goes on, or for a signal, and prints the summaries that appear meanwhile. */
    private void follow(BooleanSupplier goesOn, StopSignal signal, boolean isScript) throws InterruptedException {
        BooleanSupplier waiting = () -> goesOn.getAsBoolean() && !signal.isReceived();
        while (waiting.getAsBoolean()) {
            announceNews(isScript);
            StopSignal.waitWhile(waiting, Duration.ofSeconds(1));
        }
    }

    /** The agent of a {@code java} command prints its own summary. */
    private void announceNews(boolean isScript) {
        String summaries = isScript ? out.summary() : "";
        if (summaries.length() > announced) {
            err.print(out.announce(summaries.substring(announced)));
            err.flush();
            announced = summaries.length();
        }
    }

    private void say(String message) {
        err.println("timerlab: " + message);
        err.flush();
    }

    private Path unpackAgent() throws IOException {
        Path jar = out.path().resolve("." + AgentJar.NAME);
        if (!PLAIN_PATH.matcher(jar.toString()).matches()) {
            try {
                jar = Files.createTempFile("timerlab-agent-", ".jar");
            } catch (IOException e) {
                throw new BadInputException(
                        "cannot put the agent in the temporary folder " + System.getProperty("java.io.tmpdir") + ": "
                                + WholeFiles.reason(e),
                        e);
            }
        }
        AgentJar.unpackTo(jar);
        return jar;
    }

    /** Java can pass on only ASCII in every locale. Anything else goes through a shell, as octal escapes. */
    private static ProcessBuilder withExactBytes(List<String> words, Map<String, String> variables) {
        ProcessBuilder builder = new ProcessBuilder(words).inheritIO();
        JVM_VARIABLES.forEach(name -> builder.environment().remove(HIDDEN + name));
        if (File.separatorChar != '/' || SystemText.isAscii(words + " " + variables)) {
            builder.environment().putAll(variables);
            return builder;
        }
        StringBuilder script = new StringBuilder();
        variables.forEach((name, value) -> script.append("export " + quote(name + "=" + value) + "; "));
        script.append(words.stream().map(ProgramLauncher::quote).collect(Collectors.joining(" ", "exec ", "")));
        StringBuilder escaped = new StringBuilder();
        for (byte b : SystemText.bytes(script.toString())) {
            boolean plain = b >= ' ' && b != '%' && b != '\\';
            escaped.append(plain ? Character.toString(b) : String.format(Locale.ROOT, "\\%03o", Byte.toUnsignedInt(b)));
        }
        return builder.command("/bin/sh", "-c", "eval \"$(printf \"$1\")\"", "timerlab", escaped.toString());
    }

    private static String quote(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }

    private static void checkVersion(String java) throws IOException {
        ProcessBuilder builder = withExactBytes(List.of(java, "-XshowSettings:properties", "-version"), Map.of())
                .redirectInput(ProcessBuilder.Redirect.PIPE)
                .redirectOutput(ProcessBuilder.Redirect.PIPE)
                .redirectErrorStream(true);
        builder.environment().keySet().removeAll(JVM_VARIABLES);
        Process probe = start(builder, java);
        probe.getOutputStream().close();
        Matcher version = VERSION.matcher(new String(probe.getInputStream().readAllBytes(), UTF_8));
        if (!version.find()) {
            throw new BadInputException(java + " did not start a JVM");
        }
        AgentJar.requireJdk(version.group(1), java);
    }

    private static Process start(ProcessBuilder builder, String name) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new BadInputException("cannot run " + name + ": " + WholeFiles.reason(e), e);
        }
    }
}
