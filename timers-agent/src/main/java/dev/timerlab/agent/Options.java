package dev.timerlab.agent;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text after {@code -javaagent:timerlab-agent.jar=}. The tool gives the folder as a {@code file:} URI, which any locale
 * can carry, and adds {@code ,quiet} if it prints the summary itself.
 *
 * @param nanos how long to record; {@link Long#MAX_VALUE} means until the program ends
 */
record Options(Path out, long nanos, boolean quiet) {
    private static final Pattern FORM = Pattern.compile("(?s)out=(.+?)(?:,duration=(\\d{1,13})(ms|s))?(,quiet)?");

    /** Throws an {@link IllegalArgumentException} that says what is wrong. */
    static Options parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || parts.group(1).contains(",duration=")) {
            throw new IllegalArgumentException(
                    "the agent's options must be out=DIR or out=DIR,duration=30s, not '" + text + "'");
        }
        long nanos = parts.group(2) == null
                ? Long.MAX_VALUE
                : (parts.group(3).equals("s") ? SECONDS : MILLISECONDS).toNanos(Long.parseLong(parts.group(2)));
        return new Options(folder(parts.group(1)), nanos, parts.group(4) != null);
    }

    private static Path folder(String name) {
        if (name.startsWith("file:/")) {
            return Path.of(URI.create(name));
        }
        try {
            return Path.of(name).toAbsolutePath();
        } catch (InvalidPathException notInThisLocale) {
            // The JVM has read the name as UTF-8, and a URI hands the same bytes to the system.
            return Path.of(URI.create("file://"
                    + URI.create(new File(name).toURI().toASCIIString()).getRawPath()));
        }
    }
}
