package dev.timerlab.bench.trace;

import dev.timerlab.bench.trace.TracePlayer.Effect;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link TracePlayer} whose timers are found by name. A name is forgotten when its timer ends. */
public final class LiveTimers {
    private static final class Named extends TracePlayer.Timer {
        final String name;

        Named(String name) {
            this.name = name;
        }
    }

    private final Map<String, Named> byName = new HashMap<>();
    private final TracePlayer<Named> player = new TracePlayer<>(timer -> byName.remove(timer.name));

    public void advanceTo(long time) {
        player.advanceTo(time);
    }

    boolean isLive(String name) {
        return byName.containsKey(name);
    }

    /** See {@link TracePlayer#apply}. */
    public Effect apply(Op op, String name, long deadline) {
        Named timer = switch (op) {
            case SCHEDULE, RESCHEDULE -> byName.computeIfAbsent(name, Named::new);
            case CANCEL -> byName.remove(name);
            case POLL -> null;
        };
        return timer == null ? Effect.NONE : player.apply(op, timer, deadline);
    }

    /** See {@link TracePlayer#removeAsRow}. */
    public @Nullable Row removeAsRow(long time) {
        Row row = player.removeAsRow(time, timer -> timer.name);
        if (row != null) {
            byName.remove(row.timer());
        }
        return row;
    }
}
