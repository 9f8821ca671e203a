package dev.timerlab.bench.matrix;

import dev.timerlab.bench.harness.Watchdog;
import dev.timerlab.bench.result.Plan.Group;
import dev.timerlab.bench.result.Status;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a child JVM ended. */
sealed interface Outcome<T> {
    /** The exit status that {@code -XX:+ExitOnOutOfMemoryError} gives. */
    int OUT_OF_MEMORY_EXIT = 3;

    /** Above this, an exit status means a signal. */
    int SIGNAL_EXITS = 128;

    Pattern THROWN = Pattern.compile("[\\w.]+\\.WrongFiring: (.*)|[\\w.]+(?:Exception|Error)\\b.*");

    record Done<T>(T value) implements Outcome<T> {}

    /** It gave no result. If it was {@code signalled} from outside, that says nothing of the subject. */
    record Ended<T>(Status status, String detail, boolean signalled) implements Outcome<T> {}

    /** Works out why a JVM gave no result. */
    static <T> Outcome<T> ended(int exit, String output, Group group) {
        if (exit == Watchdog.TIMEOUT_EXIT) {
            return new Ended<>(Status.TIMEOUT, "ran past the limit of " + group.timeLimitSeconds() + " s", false);
        }
        if (exit == OUT_OF_MEMORY_EXIT) {
            return new Ended<>(Status.OUT_OF_MEMORY, "ran out of heap", false);
        }
        if (exit > SIGNAL_EXITS) {
            return new Ended<>(Status.FAILED, "its JVM was ended by signal " + (exit - SIGNAL_EXITS), true);
        }
        Matcher thrown = THROWN.matcher(output);
        if (thrown.find()) {
            return new Ended<>(Status.FAILED, thrown.group(thrown.group(1) == null ? 0 : 1), false);
        }
        String firstLines = String.join(" ", output.strip().lines().limit(2).toList());
        return new Ended<>(Status.FAILED, "its JVM exited with status " + exit + ": " + firstLines, false);
    }
}
