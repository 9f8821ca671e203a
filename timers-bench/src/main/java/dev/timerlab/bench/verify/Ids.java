package dev.timerlab.bench.verify;

import java.util.HashMap;
import java.util.Map;

/** The ids that a queue has issued to a script, none of which may be 0 or come twice. */
final class Ids {
    /** A counter that wraps comes back to its first values, so later ones need not be kept. */
    private static final int REMEMBERED = 100_000;

    private final Map<Integer, long[]> byTimer = new HashMap<>();
    private final Map<Long, String> names = new HashMap<>();
    private boolean remembering = true;

    /** From now on this takes no more memory. */
    void stopRemembering() {
        remembering = false;
    }

    /** Records an id from one of a loop's rounds, under the name that printed code has for it. */
    void issued(long id, int timer, int round, int rounds, String name) {
        if (id == 0) {
            throw new Breach(Rule.IDS, "schedule returned the id 0", "result == 0");
        }
        String earlier = remembering && names.size() < REMEMBERED ? names.putIfAbsent(id, name) : names.get(id);
        if (earlier != null) {
            throw new Breach(Rule.IDS, "schedule returned the id of " + earlier + " again", "result == " + earlier);
        }
        byTimer.computeIfAbsent(timer, key -> new long[rounds])[round] = id;
    }

    /** A timer that was not scheduled, because its callback did not run, has the id 0. */
    long valueOf(Id id, int round) {
        long[] ids = byTimer.get(id.timer());
        return (ids == null ? 0 : ids[id.index(round, ids.length)]) ^ id.flip();
    }
}
