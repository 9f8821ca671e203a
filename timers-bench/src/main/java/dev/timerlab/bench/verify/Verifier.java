package dev.timerlab.bench.verify;

import dev.timerlab.TimerQueue;
import dev.timerlab.TimerQueues;
import dev.timerlab.bench.plugin.Plugin;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks a queue against the contract. So far: that one timer fires. */
public final class Verifier {
    private Verifier() {}

    public static Finding verify(@Nullable Path pluginJar, String queue, long seed) {
        TimerQueue<String> timers = pluginJar == null || TimerQueues.names().contains(queue)
                ? TimerQueues.create(queue)
                : Plugin.open(pluginJar).create(queue);
        timers.schedule(seed, "a");
        boolean fired = "a".equals(timers.poll(Long.MAX_VALUE));
        return new Finding(fired, queue + (fired ? ": a lone timer fires" : ": a lone timer does not fire"));
    }
}
