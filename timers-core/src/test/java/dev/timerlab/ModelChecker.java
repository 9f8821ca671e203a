package dev.timerlab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.regex.Pattern;
import org.jetbrains.lincheck.Lincheck;

/**
 * Runs Lincheck without one kind of warning. Between interleavings it restores fields through Unsafe, which refuses those of
 * records and lambdas, and it warns of each. They are final, so there is nothing to restore. All its other output is shown.
 */
public final class ModelChecker {
    private static final Pattern UNREACHABLE_FIELD = Pattern.compile(
            "\\[WARN] Failed to get (object field offset|static field base and offset) for field \\S+\\R");

    static {
        // Lincheck keeps the stream that it first finds, and these tests have a JVM to themselves.
        System.setErr(new PrintStream(new LineFilter(System.err), true, UTF_8));
    }

    private ModelChecker() {}

    /** Runs a scenario in this many interleavings of its threads, and fails if it throws in any. */
    public static void explore(int interleavings, Runnable scenario) {
        Lincheck.runConcurrentTest(interleavings, scenario);
    }

    private static final class LineFilter extends OutputStream {
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();
        private final PrintStream target;

        LineFilter(PrintStream target) {
            this.target = target;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            for (int i = offset; i < offset + length; i++) {
                write(bytes[i]);
            }
        }

        @Override
        public void write(int next) {
            line.write(next);
            if (next == '\n') {
                String text = line.toString(UTF_8);
                line.reset();
                if (!UNREACHABLE_FIELD.matcher(text).matches()) {
                    target.print(text);
                }
            }
        }
    }
}
