package dev.timerlab.bench.plan;

import dev.timerlab.TimerQueue;
import dev.timerlab.bench.BadInputException;
import dev.timerlab.bench.harness.Answer;
import dev.timerlab.bench.harness.ChildJob;
import dev.timerlab.bench.harness.ChildJvm;
import dev.timerlab.bench.harness.ChildMain;
import dev.timerlab.bench.harness.subject.Plugin;
import dev.timerlab.bench.harness.subject.PluginClass;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Calls the constructor of a plugin's class in a child JVM, to learn which settings it reads and whether it accepts their
 * values. A constructor that fails in any other way is left for the verification or the check to report.
 *
 * @param workload whether the class is a workload, and not a queue
 */
record SettingsProbe(String jar, String name, boolean workload) implements ChildJob {
    private static final Duration LIMIT = Duration.ofSeconds(10);
    private static final List<String> FLAGS = List.of("-Xmx512m", "-XX:TieredStopAtLevel=1");

    /** The settings that the constructor looked up, and why it refused them, which is empty if it did not. */
    private record Result(List<String> asked, String refusal) implements Serializable {}

    /** The parameters that a class declares by looking them up in its map of settings. */
    static List<String> parameters(PluginClass type) {
        return type.takesSettings() ? probe(type).asked() : List.of();
    }

    /** Throws a {@link BadInputException} if the class refuses its settings. */
    static void requireAccepted(PluginClass type) {
        String refusal = type.usesSettings() ? probe(type).refusal() : "";
        if (!refusal.isEmpty()) {
            throw new BadInputException(refusal);
        }
    }

    private static Result probe(PluginClass type) {
        SettingsProbe job = new SettingsProbe(
                type.plugin().jar().toString(), type.name(), !TimerQueue.class.isAssignableFrom(type.type()));
        return ChildJvm.call(FLAGS, job, LIMIT, Result.class) instanceof Answer.Given<Result> given
                ? given.value()
                : new Result(List.of(), "");
    }

    @Override
    public void run(ChildMain parent) {
        Plugin plugin = Plugin.open(Path.of(jar));
        PluginClass type = workload ? plugin.workload(name) : plugin.queue(name);
        WatchedSettings settings = new WatchedSettings(type.settings());
        String refusal = "";
        try {
            type.createWith(settings);
        } catch (BadInputException refused) {
            refusal = String.valueOf(refused.getMessage());
        }
        parent.send(new Result(List.copyOf(settings.asked), refusal));
    }

    /** A map that notes the keys that are looked up. Its other ways of looking up call these three. */
    @SuppressWarnings("serial") // It never leaves its JVM.
    private static final class WatchedSettings extends TreeMap<String, String> {
        private final Set<String> asked = new LinkedHashSet<>();

        WatchedSettings(Map<String, String> settings) {
            super(settings);
        }

        @Override
        public @Nullable String get(Object key) {
            asked.add(String.valueOf(key));
            return super.get(key);
        }

        @Override
        public boolean containsKey(Object key) {
            asked.add(String.valueOf(key));
            return super.containsKey(key);
        }

        @Override
        public @Nullable String remove(Object key) {
            asked.add(String.valueOf(key));
            return super.remove(key);
        }
    }
}
