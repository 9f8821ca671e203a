package dev.timerlab.bench.verify;

import java.util.HashMap;
import java.util.Map;

/** The ids that a queue has issued to a script, none of which may be 0 or come twice. */
final class IssuedIds {
    /** Only this many ids are kept, which is enough because a counter that wraps returns to its first values. */
    private static final int REMEMBERED = 100_000;

    private final Map<Integer, long[]> byTimer = new HashMap<>();
    private final Map<Long, String> names = new HashMap<>();
    private boolean remembering = true;

    /** Stops adding to the ids that are checked for repeats, so that this class does not look like a leak. */
    void stopRemembering() {
        remembering = false;
    }

    /** Records an id from one of a loop's rounds, under the name that printed code has for it. */
    void issued(long id, int timer, int round, int rounds, String name) {
        if (id == 0) {
            throw new ContractViolation(FailureKind.IDS, "schedule returned the id 0", "result == 0");
        }
        String earlier = remembering && names.size() < REMEMBERED ? names.putIfAbsent(id, name) : names.get(id);
        if (earlier != null) {
            throw new ContractViolation(
                    FailureKind.IDS, "schedule returned the id of " + earlier + " again", "result == " + earlier);
        }
        byTimer.computeIfAbsent(timer, key -> new long[rounds])[round] = id;
    }

    /** Returns the id that a step refers to. It is 0 if the timer was to be scheduled by a callback that never ran. */
    long valueOf(ScriptId id, int round) {
        long[] ids = byTimer.get(id.timer());
        return (ids == null ? 0 : ids[id.index(round, ids.length)]) ^ id.flip();
    }
}
