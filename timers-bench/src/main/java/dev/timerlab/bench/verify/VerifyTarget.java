package dev.timerlab.bench.verify;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.subject.Plugin;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The queue to verify.
 *
 * @param jar null for a built-in queue
 * @param creation the Java expression that makes one
 */
record VerifyTarget(@Nullable Path jar, String name, String creation) {
    /** Finds a built-in queue or a class in the jar, without running any of the plugin's code. */
    static VerifyTarget find(@Nullable Path jar, String queue) {
        Plugin plugin = jar == null ? null : Plugin.open(jar);
        String builtIn = queue.toLowerCase(Locale.ROOT);
        if (TimerQueues.names().contains(builtIn)) {
            return new VerifyTarget(
                    null, builtIn, "dev.timerlab.TimerQueues.create(" + JavaLiterals.literal(builtIn) + ")");
        }
        if (plugin == null) {
            throw new BadInputException("cannot verify '" + queue + "'; choose from "
                    + String.join(", ", TimerQueues.names()) + ", or give the jar of a class with --plugin");
        }
        Class<?> type = plugin.queueClass(queue);
        String diamond = type.getTypeParameters().length > 0 ? "<>" : "";
        return new VerifyTarget(jar, type.getName(), "new " + type.getCanonicalName() + diamond + "()");
    }
}
