package dev.timerlab.bench.verify;

import dev.timerlab.TimerQueues;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.Settings;
import dev.timerlab.bench.harness.subject.LibraryQueue;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.PluginClass;
import dev.timerlab.bench.harness.subject.Subjects;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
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
        if (TimerQueues.names().contains(Settings.split(queue).base().toLowerCase(Locale.ROOT))) {
            String name = Subjects.named(queue).name();
            return new VerifyTarget(
                    null, name, LibraryQueue.named(name).java().replaceFirst("^TimerQueues", "dev.timerlab.$0"));
        }
        if (plugin == null) {
            throw new BadInputException("cannot verify '" + queue + "'; choose from "
                    + String.join(", ", TimerQueues.names()) + ", or give the jar of a class with --plugin");
        }
        PluginClass found = plugin.queue(queue);
        String diamond = found.type().getTypeParameters().length > 0 ? "<>" : "";
        String settings = found.settings().entrySet().stream()
                .map(setting ->
                        JavaLiterals.literal(setting.getKey()) + ", " + JavaLiterals.literal(setting.getValue()))
                .collect(Collectors.joining(", ", "new java.util.TreeMap<>(java.util.Map.of(", "))"));
        return new VerifyTarget(
                jar,
                found.name(),
                "new " + found.type().getCanonicalName() + diamond + "(" + (found.usesSettings() ? settings : "")
                        + ")");
    }
}
