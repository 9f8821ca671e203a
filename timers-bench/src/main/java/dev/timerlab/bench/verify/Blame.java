package dev.timerlab.bench.verify;

import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.verify.Failure.Place;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Words whatever a script threw as a failure, with the queue's own line in place of a stack trace. */
final class Blame {
    private static final int LONGEST_MESSAGE = 300;

    private final @Nullable Plugin plugin;
    private final String queue;

    /** Let go when memory runs out, so that there is room to say so. */
    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] reserve = new byte[4 << 20];

    Blame(@Nullable Plugin plugin, String queue) {
        this.plugin = plugin;
        this.queue = queue;
    }

    void makeRoom() {
        reserve = null;
    }

    Failure of(Throwable thrown, Place place) {
        if (thrown instanceof Breach breach) {
            return new Failure(breach.rule, breach.detail, breach.condition, place);
        }
        if (thrown instanceof OutOfMemoryError) {
            return new Failure(Rule.EXHAUSTS, "a heap of " + Sandbox.HEAP_MB + " MB was not enough", "", place);
        }
        try {
            if (plugin != null) {
                plugin.rejectIfUnlinked(queue, thrown);
            }
        } catch (BadInputException unlinked) {
            return new Failure(Rule.UNLINKED, String.valueOf(unlinked.getMessage()), "", place);
        }
        return new Failure(Rule.THROWS, describe(thrown), "", place);
    }

    /** For what making a queue threw, which reflection has wrapped. */
    Failure ofCreation(Throwable thrown) {
        if (thrown instanceof BadInputException) {
            return new Failure(Rule.UNLINKED, String.valueOf(thrown.getMessage()), "", Place.NOWHERE);
        }
        return of(thrown.getCause() == null ? thrown : thrown.getCause(), Place.NOWHERE);
    }

    private static String describe(Throwable thrown) {
        if (thrown instanceof StackOverflowError) {
            return thrown.getClass().getName(); // Its top frame is a matter of chance.
        }
        String text = thrown.toString().replaceAll("\\p{Cntrl}+", " ");
        return text.substring(0, Math.min(text.length(), LONGEST_MESSAGE))
                + Arrays.stream(thrown.getStackTrace())
                        .filter(frame -> frame.getModuleName() == null)
                        .findFirst()
                        .filter(frame -> !frame.getClassName().startsWith(Blame.class.getPackageName() + "."))
                        .map(frame -> ", in " + frame)
                        .orElse("");
    }
}
