package dev.timerlab.agent;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text after {@code -javaagent:timerlab-agent.jar=}.
 *
 * @param millis how long to record; {@link Long#MAX_VALUE} means until the program ends
 */
record Options(Path out, long millis) {
    private static final Pattern FORM = Pattern.compile("(?s)out=(.+?)(?:,duration=(\\d{1,12})(ms|s))?");

    /** Also makes the folder, and throws an {@link IllegalArgumentException} that says what is wrong. */
    static Options parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || parts.group(1).contains(",duration=")) {
            throw new IllegalArgumentException(
                    "the agent's options must be out=DIR or out=DIR,duration=30s, not '" + text + "'");
        }
        Path out = Path.of(parts.group(1)).toAbsolutePath();
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(out), ".timerlab-", ".tmp"));
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot write in the folder " + out, e);
        }
        return new Options(
                out,
                parts.group(2) == null
                        ? Long.MAX_VALUE
                        : Long.parseLong(parts.group(2)) * (parts.group(3).equals("s") ? 1000 : 1));
    }
}
