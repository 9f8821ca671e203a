package dev.timerlab.bench.verify;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Terminal;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.verify.Failure.Location;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns whatever a script threw into a {@link Failure}. It names the queue's own line instead of giving a stack trace.
 */
final class FailureDescriber {
    private static final int LONGEST_MESSAGE = 300;

    private final @Nullable Plugin plugin;
    private final String queue;

    /** Memory that is released when the heap is full, so that there is room to report the failure. */
    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] reserve = new byte[4 << 20];

    FailureDescriber(@Nullable Plugin plugin, String queue) {
        this.plugin = plugin;
        this.queue = queue;
    }

    void releaseReserve() {
        reserve = null;
    }

    Failure of(Throwable thrown, Location location) {
        if (thrown instanceof ContractViolation violation) {
            return new Failure(violation.kind, violation.detail, violation.condition, location);
        }
        if (thrown instanceof OutOfMemoryError) {
            return new Failure(
                    FailureKind.EXHAUSTS,
                    "a heap of " + ChildScriptRunner.HEAP_MB + " MB was not enough",
                    "",
                    location);
        }
        try {
            if (plugin != null) {
                plugin.rejectIfUnlinked(queue, thrown);
            }
        } catch (BadInputException unlinked) {
            return new Failure(FailureKind.UNLINKED, String.valueOf(unlinked.getMessage()), "", location);
        }
        return new Failure(FailureKind.THROWS, describe(thrown), "", location);
    }

    /** Describes an exception from a queue's constructor, which reflection has wrapped. */
    Failure ofCreation(Throwable thrown) {
        if (thrown instanceof BadInputException) {
            return new Failure(FailureKind.UNLINKED, String.valueOf(thrown.getMessage()), "", Location.NOWHERE);
        }
        return of(thrown.getCause() == null ? thrown : thrown.getCause(), Location.NOWHERE);
    }

    private static String describe(Throwable thrown) {
        if (thrown instanceof StackOverflowError) {
            return thrown.getClass().getName(); // Its top frame differs from run to run.
        }
        String text = Terminal.oneLine(thrown.toString());
        return text.substring(0, Math.min(text.length(), LONGEST_MESSAGE))
                + Arrays.stream(thrown.getStackTrace())
                        .filter(frame -> frame.getModuleName() == null)
                        .findFirst()
                        .filter(frame ->
                                !frame.getClassName().startsWith(FailureDescriber.class.getPackageName() + "."))
                        .map(frame -> ", in " + frame)
                        .orElse("");
    }
}
